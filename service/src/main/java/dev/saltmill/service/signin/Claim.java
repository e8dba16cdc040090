package dev.saltmill.service.signin;

import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.signin.throttle.Attempt;

/**
 * A parsed request to sign in, without its secret.
 *
 * @param saltmill the library, set to the request's profile and context
 * @param upgrade whether a better hash is wanted, if one is due
 */
public record Claim(Saltmill saltmill, StoredHash stored, Attempt attempt, boolean upgrade) {}
