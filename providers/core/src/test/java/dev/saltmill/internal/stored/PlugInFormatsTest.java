package dev.saltmill.internal.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.format.Dialect;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.formats.BuiltInFormats;
import dev.saltmill.provider.JavaProvider;
import dev.saltmill.scheme.Parameters;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing that a plug-in brings may be written as a string that locks its user out. */
class PlugInFormatsTest {
  private record Named(String id) implements Dialect {}

  private record Acme(String id, Dialect used, List<Dialect> dialects) implements Format {
    @Override
    public boolean recognizes(String text) {
      return text.equals(id);
    }

    @Override
    public Reading read(String text, FormatOptions options) {
      return Reading.of("md5", Parameters.NONE, new byte[0], new byte[16]).via(used);
    }
  }

  private static String rewritten(Dialect used, Dialect... listed) {
    var formats =
        new Formats(
            new Catalog(List.of(new JavaProvider()), false),
            BuiltInFormats.with(List.of(new Acme("acme", used, List.of(listed)))));
    return formats.write("", formats.read("acme", null, FormatOptions.NONE).content());
  }

  @Test
  void onlyAListedDialectIsRecorded() {
    var dialect = new Named("acme-1");

    assertThat(rewritten(dialect, dialect)).contains(",via=acme-1$");
    assertThatThrownBy(() -> rewritten(dialect)).hasMessageContaining("without listing it");
  }

  @ParameterizedTest
  @ValueSource(strings = {"wp", "a,b", "a$b", ""})
  void aNameThatIsTakenOrUnwritableStopsTheStart(String id) {
    assertThatThrownBy(() -> rewritten(new Named(id), new Named(id)))
        .hasMessageContaining("a name of its own");
  }

  /** Argon2 without its own format stands in for a plug-in's keyed scheme. */
  @ParameterizedTest
  @ValueSource(strings = {"keyid=b2xk", "ad=b2xk"})
  void whatThePlainPhcStringHasNoPlaceForIsNotDropped(String field) {
    var formats =
        new Formats(
            new Catalog(List.of(new JavaProvider()), false),
            BuiltInFormats.with(List.of()).stream()
                .filter(format -> format.id().equals("phc"))
                .toList());
    String hash =
        "$saltmill$v=1$argon2id,v=19,m=8,t=1,p=1,s=AQEBAQEBAQE," + field + "$" + "A".repeat(43);

    assertThat(formats.write("", formats.read(hash, null, FormatOptions.NONE).content()))
        .isEqualTo(hash);
  }
}
