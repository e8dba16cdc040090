package dev.saltmill.internal.recipe;

import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.scheme.Setting;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The functions that stand for a whole stored string, which gives their cost and salt. */
enum Family {
  BCRYPT,
  ARGON2,
  PHPASS;

  static Optional<Family> named(String name) {
    return Stream.of(values()).filter(family -> family.id().equals(name)).findFirst();
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean includes(Setting setting) {
    return this == ARGON2
        ? Stream.of(Argon2.values()).anyMatch(variant -> variant.id().equals(setting.scheme()))
        : id().equals(setting.scheme());
  }
}
