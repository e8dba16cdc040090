package dev.saltmill.internal.recipe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.StrictBase64;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the value of a recipe stands in a stored string: as pieces that depend on the password, each
 * in hex or Base64, between pieces that do not. The digest is the former, decoded and joined.
 */
final class StoredValue {
  private final List<Piece> pieces;

  private record Piece(Expr expr, Shape shape) {
    boolean isDigest() {
      return shape.has(Shape.Trait.DEPENDS_ON_PASSWORD);
    }

    byte[] bytes(Evaluation evaluation) {
      byte[] value = evaluation.valueOf(expr);
      byte[] bytes =
          switch (shape.kind()) {
            case HEX -> Conversion.UNHEX.apply(value);
            case BASE64 -> Conversion.UNBASE64.apply(value);
            case TEXT, BYTES -> value.clone();
          };
      Evaluation.wipe(value);
      return bytes;
    }
  }

  StoredValue(Expr body) {
    List<Expr> parts =
        body instanceof Expr.Joined joined && Shape.of(body).kind() == Shape.Kind.TEXT
            ? joined.parts()
            : List.of(body);
    this.pieces = parts.stream().map(part -> new Piece(part, Shape.of(part))).toList();
  }

  byte[] digest(Evaluation evaluation) {
    List<byte[]> parts =
        pieces.stream().filter(Piece::isDigest).map(piece -> piece.bytes(evaluation)).toList();
    byte[] digest = evaluation.join(parts);
    parts.forEach(Evaluation::wipe);
    return digest;
  }

  /** The digest in a stored string, if that has the form of the value. */
  Optional<byte[]> read(String stored, Rehearsal rehearsal) {
    // One character for each byte.
    var text = new String(stored.getBytes(UTF_8), ISO_8859_1);
    var digest = new ByteArrayOutputStream();
    int at = 0;
    for (Piece piece : pieces) {
      Matcher found = Pattern.compile(patternOf(piece, rehearsal), Pattern.DOTALL).matcher(text);
      if (!found.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      at = found.end();
      if (piece.isDigest()) {
        digest.writeBytes(decode(piece, found));
      }
    }
    return at == text.length() ? Optional.of(digest.toByteArray()) : Optional.empty();
  }

  private static String patternOf(Piece piece, Rehearsal rehearsal) {
    if (!piece.isDigest()) {
      if (piece.shape().has(Shape.Trait.HASHED)) {
        return ".{" + rehearsal.valueOf(piece.expr()).length + "}";
      }
      return Pattern.quote(new String(rehearsal.valueOf(piece.expr()), ISO_8859_1));
    }
    int bytes = piece.bytes(rehearsal).length;
    if (piece.shape().kind() == Shape.Kind.TEXT) {
      return ".{" + bytes + "}";
    }
    // SQL Server and PostgreSQL put 0x and \x before the hex of a binary column.
    return "(?:0[xX]|\\\\x)?(\\p{XDigit}{%s})|([A-Za-z0-9+/_-]{%s})(?:={%s})?"
        .formatted(2 * bytes, (4 * bytes + 2) / 3, Math.floorMod(-bytes, 3));
  }

  private static byte[] decode(Piece piece, Matcher found) {
    if (piece.shape().kind() == Shape.Kind.TEXT) {
      return found.group().getBytes(ISO_8859_1);
    }
    return found.group(1) != null
        ? HexFormat.of().parseHex(found.group(1))
        : StrictBase64.decode(found.group(2).replace('-', '+').replace('_', '/'));
  }
}
