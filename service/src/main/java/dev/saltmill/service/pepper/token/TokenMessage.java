package dev.saltmill.service.pepper.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.StrictBase64;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One line between {@link TokenLink} and {@link TokenProcess}.
 *
 * @param number a request's, which its reply repeats
 */
record TokenMessage(long number, Kind kind, List<byte[]> fields) {
  enum Kind {
    /** Configuration's path, PIN, whether to offer it after a failed login. */
    LOG_IN,
    /** The reply has each key's id and then its fault, which is empty if it works. */
    TRY_KEYS,
    /** The reply has the labels of the AES keys. */
    LABELS,
    /** Key id. */
    ADD,
    /** Old label, new label. */
    RELABEL,
    /** Label. */
    DESTROY,
    /** Key id, plain value, associated data. The reply has the sealed value. */
    SEAL,
    /** Key id, sealed value, plain length, associated data. No field in reply is a failed tag. */
    OPEN,
    DONE,
    /** Cause and remedy. */
    FAILED,
    /** Cause and remedy. */
    PIN_REFUSED,
    /** Cause and remedy. */
    PIN_WITHHELD
  }

  /** Vendors' libraries print to standard output too. */
  private static final String MARK = "saltmill ";

  static byte[] field(Object value) {
    return value.toString().getBytes(UTF_8);
  }

  static Optional<TokenMessage> parse(String line) {
    if (!line.startsWith(MARK)) {
      return Optional.empty();
    }
    String[] words = line.substring(MARK.length()).split(" ", -1);
    return Optional.of(
        new TokenMessage(
            Long.parseLong(words[0]),
            Kind.valueOf(words[1]),
            Stream.of(words).skip(2).map(StrictBase64::decode).toList()));
  }

  String text(int index) {
    return new String(fields.get(index), UTF_8);
  }

  void writeTo(OutputStream out) throws IOException {
    String rest =
        fields.stream()
            .map(field -> " " + Base64.getEncoder().encodeToString(field))
            .collect(Collectors.joining());
    synchronized (out) {
      out.write(field("\n" + MARK + number + " " + kind + rest + "\n"));
      out.flush();
    }
  }

  @Override
  public String toString() {
    return "TokenMessage[" + kind + "]";
  }
}
