package dev.saltmill.internal.schemes;

import dev.saltmill.scheme.Scheme;

/**
 * A scheme whose price is the same for a password of any length. A plug-in cannot claim this, so
 * its schemes are always asked about the real length.
 */
public sealed interface FlatPriced extends Scheme
    permits Argon2, Bcrypt, Pbkdf2, Scrypt, Yescrypt {}
