package dev.saltmill.service.bulk.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

class CsvLinesTest {
  private static List<CsvLine> lines(String text) {
    var lines = new ArrayList<CsvLine>();
    CsvLines.of(text, Dialect.csv(',')).forEachRemaining(lines::add);
    return lines;
  }

  private static Optional<List<List<String>>> byCommonsCsv(String text) {
    CSVFormat format = CSVFormat.RFC4180.builder().setIgnoreSurroundingSpaces(true).get();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      return Optional.of(parser.stream().map(CSVRecord::toList).toList());
    } catch (IOException | UncheckedIOException e) {
      return Optional.empty();
    }
  }

  @Test
  void readsAndRefusesWhatCommonsCsvDoesAndLosesNoCharacter() {
    var random = new Random(1);
    String alphabet = "ab,,\"\" \t\r\n\\";
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
                  .ints(random.nextInt(12), 0, alphabet.length())
                  .mapToObj(at -> alphabet.substring(at, at + 1))
                  .collect(Collectors.joining())
              + (i % 2 == 0 ? "\n" : "a");
      Optional<List<List<String>>> expected = byCommonsCsv(text);
      if (expected.isEmpty()) {
        assertThatThrownBy(() -> lines(text)).as(text).isInstanceOf(CommandException.class);
      } else {
        List<CsvLine> lines = lines(text);
        assertThat(lines.stream().map(CsvLine::allTrimmed).toList())
            .as(text)
            .isEqualTo(expected.get());
        assertThat(lines.stream().map(CsvLine::text).collect(Collectors.joining())).isEqualTo(text);
      }
    }
  }

  @Test
  void aLongRowIsBlamedOnAQuoteOnlyIfOneIsOpen() {
    String value = "x".repeat(CsvLines.MOST_CHARS);

    for (String row : List.of("1," + value, "1,\"" + value + "\"")) {
      assertThatThrownBy(() -> lines("a,b\n" + row + "\n"))
          .hasMessageContaining("line 2 is too long")
          .hasMessageNotContaining("quote");
    }
    assertThatThrownBy(() -> lines("a,b\n1,\"" + value + "\n"))
        .hasMessageContaining("line 2 has a quote that is not closed;");
    assertThatThrownBy(() -> lines("\"a\r\nb\"\r\n\"x\"y\n"))
        .hasMessageContaining("line 3 has text after a closing quote");
  }
}
