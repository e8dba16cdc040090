package dev.saltmill.internal.formats;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.nio.ByteBuffer;
import java.util.List;

/** ASP.NET Core Identity: PBKDF2 in a binary record, in Base64. A table may mix both versions. */
final class AspNetFormats {
  private static final String V2 = "aspnet-identity-v2";
  private static final String V3 = "aspnet-identity-v3";

  static final List<Format> ALL = List.of(new Version(V2), new Version(V3));

  private static final List<DigestAlgorithm> PRFS =
      List.of(DigestAlgorithm.SHA1, DigestAlgorithm.SHA256, DigestAlgorithm.SHA512);
  private static final int V2_SALT_BYTES = 16;
  private static final int V3_HEADER_BYTES = 13;
  private static final int KEY_BYTES = 32;

  private AspNetFormats() {}

  private record Version(String id) implements Format {
    @Override
    public boolean recognizes(String text) {
      return false;
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      return AspNetFormats.read(text);
    }

    @Override
    public String idOf(String text, Reading reading) {
      return Syntax.base64(text, "it")[0] == 0 ? V2 : V3;
    }
  }

  /** The first byte is the version, so either name reads both, as ASP.NET itself does. */
  private static Reading read(String text) {
    byte[] bytes = Syntax.base64(text, "it");
    if (bytes.length == 1 + V2_SALT_BYTES + KEY_BYTES && bytes[0] == 0) {
      return reading(DigestAlgorithm.SHA1, 1000, Readings.tail(bytes, 1), V2_SALT_BYTES);
    }
    if (bytes.length < V3_HEADER_BYTES || bytes[0] != 1) {
      throw SaltmillException.malformed(
          "it is neither a whole version 2 record nor a version 3 record");
    }
    ByteBuffer header = ByteBuffer.wrap(bytes, 1, V3_HEADER_BYTES - 1);
    int prf = header.getInt();
    int iterations = header.getInt();
    int saltBytes = header.getInt();
    if (prf < 0
        || prf >= PRFS.size()
        || saltBytes != bytes.length - V3_HEADER_BYTES - KEY_BYTES
        || saltBytes < 0) {
      throw SaltmillException.malformed(
          "its header names an unknown function, or leaves no 32-byte key");
    }
    return reading(PRFS.get(prf), iterations, Readings.tail(bytes, V3_HEADER_BYTES), saltBytes);
  }

  private static Reading reading(
      DigestAlgorithm prf, int iterations, byte[] saltThenKey, int saltBytes) {
    return Readings.pbkdf2(
        prf,
        iterations,
        Readings.head(saltThenKey, saltBytes),
        Readings.tail(saltThenKey, saltBytes));
  }
}
