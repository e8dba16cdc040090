/** Which provider serves each scheme. */
@NullMarked
package dev.saltmill.internal.catalog;

import org.jspecify.annotations.NullMarked;
