package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.format.StrictBase64;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.common.CommandException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The attributes of one LDIF entry that are needed. */
final class LdifEntry implements Accounts.Fields {
  static final Set<String> ALWAYS_READ = Set.of("dn", "uid", "changetype", "result");

  private static final Pattern NAME = Pattern.compile("([\\w.;=-]++) *+:([:<]?)");
  private static final int LINE_CHARS = 76;

  /**
   * One value, and the place of all its lines in the entry's text.
   *
   * @param marker a colon for Base64, a less-than sign for a URL, or nothing
   */
  private record Attribute(
      Lines.Line line, String name, String marker, String value, int start, int end) {
    String spelled(String hash) {
      if (marker.isEmpty()) {
        return name + ": " + hash;
      }
      var text = new StringBuilder(name + ":: ");
      text.append(Base64.getEncoder().encodeToString(hash.getBytes(UTF_8)));
      String ending = line.ending().isEmpty() ? "\n" : line.ending();
      for (int at = LINE_CHARS; at < text.length(); at += LINE_CHARS + ending.length()) {
        text.insert(at, ending + " ");
      }
      return text.toString();
    }

    @Override
    public String toString() {
      return line.toString();
    }
  }

  private final Set<String> wanted;
  private final Map<String, Attribute> attributes = new HashMap<>();
  private final Set<String> repeated = new HashSet<>();

  LdifEntry(Set<String> wanted) {
    this.wanted = wanted;
  }

  /** An attribute's name in lower case, without options such as ;binary. */
  static String typeOf(String name) {
    return name.split(";", 2)[0].toLowerCase(Locale.ROOT);
  }

  /** Takes the unfolded text that began on a line. */
  void add(Lines.Line line, String text, int start, int end) {
    if (text.startsWith("#") || text.strip().equals("-")) {
      return;
    }
    Matcher name = NAME.matcher(text);
    if (!name.lookingAt()) {
      throw new CommandException(
          line
              + " is not LDIF: it must be a name, a colon and a value, or start with a space to go"
              + " on from the line before; correct it, or check --from");
    }
    String type = typeOf(name.group(1));
    if (!wanted.contains(type)) {
      return;
    }
    String value = text.substring(name.end()).strip();
    var attribute = new Attribute(line, name.group(1), name.group(2), value, start, end);
    if (attributes.putIfAbsent(type, attribute) != null) {
      require(!type.equals("dn"), line + " starts an entry; put an empty line before it");
      repeated.add(type);
    }
  }

  Part toPart(String text, String hashColumn, Accounts accounts) {
    Attribute dn = attributes.get("dn");
    Attribute hash = attributes.get(typeOf(hashColumn));
    if (dn == null) {
      require(
          hash == null,
          hash
              + " has a password, but its entry has no dn; take out any empty line inside the"
              + " entry");
      Attribute result = attributes.get("result");
      require(
          result == null || result.value().startsWith("0"),
          result
              + " says that the search failed or was cut short; export again, with slapcat or with"
              + " paging");
      return Piece.filler(text);
    }
    if (hash == null) {
      return has("uid")
          ? Piece.fixed(text, accounts.read(dn.toString(), this))
          : Piece.filler(text);
    }
    Row row = accounts.read(dn.toString(), this);
    Attribute change = attributes.get("changetype");
    if (change != null && !change.value().equalsIgnoreCase("add")) {
      return Piece.fixed(
          text,
          Row.faulty(row.place(), row.id(), "it is a change to an entry; export the entries"));
    }
    return new Piece(text, Optional.of(row), hash.start(), hash.end(), hash::spelled);
  }

  @Override
  public boolean has(String column) {
    return attributes.containsKey(typeOf(column));
  }

  @Override
  public Optional<String> get(String column) {
    if (repeated.contains(typeOf(column))) {
      throw new BadRow("its " + column + " has several values, and an account has one; keep one");
    }
    return Optional.ofNullable(attributes.get(typeOf(column))).map(LdifEntry::decoded);
  }

  private static String decoded(Attribute attribute) {
    if (attribute.marker().isEmpty()) {
      return attribute.value();
    }
    if (attribute.marker().equals("<")) {
      throw new BadRow(
          "its "
              + attribute.name()
              + " is a URL, which is not opened; export without ldapsearch -t");
    }
    try {
      byte[] bytes = StrictBase64.decode(attribute.value().replaceAll("\\s", ""));
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new BadRow(
          "its %s at %s is not the Base64 of UTF-8 text; check that it is whole"
              .formatted(attribute.name(), attribute));
    }
  }
}
