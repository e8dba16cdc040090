package dev.saltmill.service.bulk.shapes;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile.Part;
import java.io.IOException;
import java.io.Reader;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LDIF (RFC 2849), as slapcat and ldapsearch write it: one part for each entry. */
final class LdifReader implements PartReader {
  private final Lines lines;
  private final Columns columns;
  private final Accounts accounts;
  private final Set<String> wanted = new HashSet<>(LdifEntry.ALWAYS_READ);

  LdifReader(Reader text, Columns columns) {
    this.lines = new Lines(text);
    this.columns = columns;
    this.accounts = new Accounts(columns);
    Accounts.namesIn(columns).forEach(name -> wanted.add(LdifEntry.typeOf(name)));
  }

  @Override
  public @Nullable Part next() throws IOException {
    Lines.Line line = lines.next();
    if (line == null) {
      accounts.requireAllSeen(
          "check the attribute's name, and that the export was made with the right to read it");
      return null;
    }
    long first = line.number();
    var entry = new LdifEntry(wanted);
    var text = new StringBuilder();
    while (line != null && !line.content().isBlank()) {
      Lines.Line opening = line;
      int start = text.length() + line.start();
      int end;
      var unfolded = new StringBuilder();
      do {
        unfolded.append(line.content().substring(unfolded.isEmpty() ? 0 : 1));
        end = text.length() + line.end();
        if (text.append(line.text()).length() > MOST_CHARS) {
          throw PartReader.tooLong("entry", first, "export only the attributes that are needed");
        }
        line = lines.next();
      } while (line != null && continues(line));
      entry.add(opening, unfolded.toString(), start, end);
    }
    return entry.toPart(
        line == null ? text.toString() : text + line.text(), columns.hash(), accounts);
  }

  private static boolean continues(Lines.Line line) {
    String content = line.content();
    return !content.isBlank() && (content.charAt(0) == ' ' || content.charAt(0) == '\t');
  }
}
