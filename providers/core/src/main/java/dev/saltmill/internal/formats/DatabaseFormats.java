package dev.saltmill.internal.formats;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;

/** The account passwords of database servers. */
final class DatabaseFormats {
  private static final Dialect SCRAM = new Scram();

  static final List<Format> ALL =
      List.of(
          PatternFormat.prefixed(
              "mysql41",
              "\\*",
              text ->
                  Readings.digest(
                      DigestAlgorithm.SHA1, false, 2, new byte[0], Syntax.hex(text, "the digest"))),
          PatternFormat.of(
              "postgres-scram-sha256",
              "SCRAM-SHA-256\\$",
              "([^:]*):([^$]*)\\$([^:]*):(.*)",
              "SCRAM-SHA-256$iterations:salt$StoredKey:ServerKey",
              DatabaseFormats::scram,
              SCRAM));

  private DatabaseFormats() {}

  /** The ServerKey checks a password just as the StoredKey does, so it is not kept. */
  private static Reading scram(Matcher parts) {
    Readings.sized(Syntax.base64(parts.group(4), "the ServerKey"), 32);
    byte[] storedKey = Readings.sized(Syntax.base64(parts.group(3), "the StoredKey"), 32);
    return Readings.pbkdf2(
            DigestAlgorithm.SHA256,
            Syntax.number(parts.group(1), "the iteration count"),
            Syntax.base64(parts.group(2), "the salt"),
            storedKey)
        .via(SCRAM);
  }

  private static final class Scram implements Dialect {
    @Override
    public String id() {
      return "scram";
    }

    @Override
    public byte[] prepare(byte[] password, Setting setting) {
      return SaslPrep.asPostgresDoes(password);
    }

    @Override
    public byte[] finish(byte[] output) {
      return Pbkdf2.scramStoredKey(output);
    }

    @Override
    public boolean blurs(byte[] password) {
      byte[] prepared = SaslPrep.asPostgresDoes(password);
      boolean changed = !Arrays.equals(prepared, password);
      Arrays.fill(prepared, (byte) 0);
      return changed;
    }
  }
}
