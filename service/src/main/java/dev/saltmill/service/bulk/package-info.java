/** The commands that audit and upgrade a whole user table. */
@NullMarked
package dev.saltmill.service.bulk;

import org.jspecify.annotations.NullMarked;
