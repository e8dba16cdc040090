/** The commands that work on a whole user table, with their options. */
@NullMarked
package dev.saltmill.service.cli.bulk;

import org.jspecify.annotations.NullMarked;
