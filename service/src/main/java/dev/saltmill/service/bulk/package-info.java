/** What the commands that work on a whole user table share. */
@NullMarked
package dev.saltmill.service.bulk;

import org.jspecify.annotations.NullMarked;
