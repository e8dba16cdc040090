/** What a plug-in implements to read the strings that another system stores. */
@NullMarked
package dev.saltmill.format;

import org.jspecify.annotations.NullMarked;
