package dev.saltmill.service.bulk.credentials;

import static dev.saltmill.service.common.CommandException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.csv.FormulaGuard;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import dev.saltmill.service.callers.Subject;
import dev.saltmill.service.common.PrivateFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Writes stored credentials to an owner-only CSV file, which appears only when it is whole. */
public final class CredentialExport {
  private CredentialExport() {}

  /** Returns how many it wrote. */
  public static long run(RowSource store, Path out) throws IOException {
    if (Files.exists(out)) {
      require(Files.isRegularFile(out), out + " is not a plain file; choose another --out");
      PrivateFiles.restrict(out);
    }
    var count = new AtomicLong();
    PrivateFiles.replace(out, file -> count.set(write(store, file)));
    return count.get();
  }

  private static long write(RowSource store, OutputStream file) throws IOException {
    CSVFormat format = CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();
    var csv =
        new CSVPrinter(new OutputStreamWriter(file, UTF_8).append(CsvFile.EXPORT_HEADER), format);
    long count = 0;
    try (Stream<Row> all = store.rows()) {
      for (Iterator<Row> rows = all.iterator(); rows.hasNext(); count++) {
        Row row = rows.next();
        Subject subject = Subject.ofId(row.id());
        csv.printRecord(subject.tenant(), FormulaGuard.add(subject.name()), row.hash());
      }
    }
    csv.flush();
    return count;
  }
}
