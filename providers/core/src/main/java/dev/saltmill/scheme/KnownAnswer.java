package dev.saltmill.scheme;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** A password and the output that another implementation gave for it, with the salt as text. */
public record KnownAnswer(Parameters parameters, String password, String salt, String outputHex) {
  /** Whether the engine gives this answer. One that throws does not. */
  public boolean isGivenBy(Scheme scheme, Engine engine) {
    byte[] expected = HexFormat.of().parseHex(outputHex);
    var setting = new Setting(scheme.id(), parameters, salt.getBytes(UTF_8), expected.length);
    try {
      return Arrays.equals(
          expected, engine.derive(setting.validFor(scheme), Input.of(password.getBytes(UTF_8))));
    } catch (RuntimeException | LinkageError e) {
      return false;
    }
  }
}
