/** The commands that manage keys, and the count of the stored credentials that need each. */
@NullMarked
package dev.saltmill.service.keys;

import org.jspecify.annotations.NullMarked;
