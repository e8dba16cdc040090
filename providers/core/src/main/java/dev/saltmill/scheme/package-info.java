/** What a provider implements to offer a password-hashing function. */
@NullMarked
package dev.saltmill.scheme;

import org.jspecify.annotations.NullMarked;
