/** The commands that work on one password or hash, and what all commands share. */
@NullMarked
package dev.saltmill.service.cli;

import org.jspecify.annotations.NullMarked;
