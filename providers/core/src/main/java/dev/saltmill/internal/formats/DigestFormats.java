package dev.saltmill.internal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.DigestAlgorithm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Home-made schemes: a bare message digest, with or without a salt that is stored elsewhere. */
final class DigestFormats {
  static final List<Format> ALL =
      List.of(
          new Unsalted(DigestAlgorithm.MD5),
          new Unsalted(DigestAlgorithm.SHA1),
          new Unsalted(DigestAlgorithm.SHA256),
          new Salted());

  private static final String ALGORITHM = "algorithm";
  static final Map<String, Function<String, byte[]>> ENCODINGS =
      Map.of("hex", text -> Syntax.hex(text, "it"), "base64", text -> Syntax.base64(text, "it"));

  private DigestFormats() {}

  /** Takes both {@code sha256} and {@code SHA-256}. */
  private static Map<String, DigestAlgorithm> byName(DigestAlgorithm... digests) {
    var names = new HashMap<String, DigestAlgorithm>();
    for (DigestAlgorithm digest : digests) {
      names.put(digest.id(), digest);
      names.put(digest.id().replace("sha", "sha-"), digest);
    }
    return names;
  }

  private record Unsalted(DigestAlgorithm digest) implements Format {
    @Override
    public String id() {
      return "hex-" + digest.id();
    }

    @Override
    public boolean recognizes(String text) {
      return false;
    }

    @Override
    public Set<String> options() {
      return Set.of(ALGORITHM);
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      // The option may only repeat what the format's name says.
      DigestAlgorithm named =
          options.find(ALGORITHM).isPresent() ? options.choose(ALGORITHM, byName(digest)) : digest;
      return Readings.digest(named, false, 1, new byte[0], Syntax.hex(text, "it"));
    }
  }

  private static final class Salted implements Format {
    @Override
    public String id() {
      return "salted-digest";
    }

    @Override
    public boolean recognizes(String text) {
      return false;
    }

    @Override
    public Set<String> options() {
      return Set.of(ALGORITHM, "order", "salt", "encoding", "salt_encoding");
    }

    @Override
    public Reading read(String text, FormatOptions given) {
      FormatOptions options =
          given.withDefault("encoding", "hex").withDefault("salt_encoding", "text");
      var saltEncodings = new HashMap<>(ENCODINGS);
      saltEncodings.put("text", salt -> salt.getBytes(UTF_8));
      return Readings.digest(
          options.choose(ALGORITHM, byName(DigestAlgorithm.values())),
          options.choose("order", Map.of("salt-password", true, "password-salt", false)),
          1,
          options.get("salt", options.choose("salt_encoding", saltEncodings)),
          options.choose("encoding", ENCODINGS).apply(text));
    }
  }
}
