/** The built-in formats, one class for each family. */
@NullMarked
package dev.saltmill.internal.formats;

import org.jspecify.annotations.NullMarked;
