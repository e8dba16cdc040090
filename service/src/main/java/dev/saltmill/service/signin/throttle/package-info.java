/** Slows down password guessing, by account and by where the guesses come from. */
@NullMarked
package dev.saltmill.service.signin.throttle;

import org.jspecify.annotations.NullMarked;
