package dev.saltmill.error;

import java.util.Locale;

/** Why a call was refused. A wrong password is an answer, never a refusal. */
public enum Reason {
  /** The password is not well-formed text, or cannot be stored faithfully. */
  INVALID_PASSWORD,
  /** The password is over the length limit. */
  PASSWORD_TOO_LONG,
  /** The stored hash is over the length limit, or its upgrade would be. */
  HASH_TOO_LONG,
  /** No profile has that name. */
  UNKNOWN_PROFILE,
  /** The profile is not well formed, or cannot do what was asked of it. */
  INVALID_PROFILE,
  /** No format has that name. */
  UNKNOWN_FORMAT,
  /** A format option is missing, unknown or not well formed. */
  INVALID_FORMAT_OPTION,
  /** The string is in no known format. */
  UNRECOGNIZED_HASH,
  /** The string starts like a known format but is damaged, or has parameters out of range. */
  MALFORMED_HASH,
  /** No provider serves the scheme. */
  UNSUPPORTED_SCHEME,
  /** The hash asks for more memory or work than the limits allow. */
  COST_OVER_LIMIT,
  /** The hash already has as many wraps as it may. */
  TOO_MANY_WRAPS,
  /** The context or the tenant is empty or not well-formed text. */
  INVALID_CONTEXT,
  /** The hash is bound to a context or a tenant, and none was given. */
  CONTEXT_REQUIRED,
  /** The pepper's tag failed: the hash was altered, or moved to another account. */
  PEPPER_MISMATCH,
  /** The mode is "required", and the hash has no pepper or is not bound to the context. */
  PEPPER_REQUIRED,
  /** The hash needs a pepper key or an Argon2 secret that is not configured. */
  UNKNOWN_KEY,
  /** The token that holds the pepper keys does not answer. Trying later may work. */
  KEY_UNAVAILABLE,
  /** The pepper keys wait to be unlocked. */
  PEPPER_LOCKED,
  /** The proof is not Base64, or cannot answer the challenge that it enrols with. */
  INVALID_PROOF,
  /** The hash cannot be signed in to by proof. */
  RELIEF_UNAVAILABLE,
  /** The system had no memory to give. Trying later may work. */
  OUT_OF_MEMORY;

  /** The stable name that programs see, such as {@code malformed_hash}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
