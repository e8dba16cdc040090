package dev.saltmill.internal.stored;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.SaltmillException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** A Unicode normal form that is applied to the password before the base hash. */
public enum NormalForm {
  NONE,
  NFC,
  NFD,
  NFKC,
  NFKD;

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static NormalForm named(String id) {
    return Stream.of(values())
        .filter(form -> form.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(
            () -> SaltmillException.malformed("the normal form must be nfc, nfd, nfkc or nfkd"));
  }

  /** Whether the password is in another form. */
  public boolean changes(byte[] utf8) {
    byte[] normal = apply(utf8);
    boolean changed = !Arrays.equals(normal, utf8);
    Arrays.fill(normal, (byte) 0);
    return changed;
  }

  /** The password in this form, in a new array. */
  byte[] apply(byte[] utf8) {
    return this == NONE
        ? utf8.clone()
        : Normalizer.normalize(new String(utf8, UTF_8), Normalizer.Form.valueOf(name()))
            .getBytes(UTF_8);
  }
}
