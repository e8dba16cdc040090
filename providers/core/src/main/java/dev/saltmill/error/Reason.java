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
  /** The system had no memory to give. Trying later may work. */
  OUT_OF_MEMORY;

  /** The stable name that programs see, such as {@code malformed_hash}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
