/** The built-in JCA providers. */
@NullMarked
package dev.saltmill.provider;

import org.jspecify.annotations.NullMarked;
