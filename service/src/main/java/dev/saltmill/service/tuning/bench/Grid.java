package dev.saltmill.service.tuning.bench;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.saltmill.Saltmill;
import dev.saltmill.service.common.Refusal;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The profiles of a study: for each axis, every combination of its values. */
@Schema(name = "BenchmarkRequest")
public record Grid(
    @Schema(
            description =
                "Left out: Argon2id with m of 16, 64 and 256 MiB, t and p of 1, 2 and 4; bcrypt,"
                    + " scrypt and PBKDF2.")
        @JsonSetter(contentNulls = Nulls.FAIL)
        @Nullable List<Axis> grid,
    @Schema(
            description = "Timed hashes for each profile.",
            defaultValue = "5",
            minimum = "1",
            maximum = "" + MOST_REPEATS)
        @Nullable Integer repeats) {
  private static final int MOST_CELLS = 500;
  private static final int MOST_REPEATS = 100;
  private static final String NAME_PATTERN = "[a-z][a-z0-9-]{0,31}";
  private static final Pattern NAME = Pattern.compile(NAME_PATTERN);

  /** Spans the usual advice for Argon2id, beside the schemes that it replaces. */
  private static final List<String> USUAL =
      List.of(
          "argon2id:m=16384/65536/262144,t=1/2/4,p=1/2/4",
          "bcrypt:cost=12",
          "scrypt:ln=14,r=8,p=1",
          "pbkdf2-sha256:i=100000");

  @Schema(name = "AxisRequest")
  public record Axis(
      @JsonProperty(required = true)
          @JsonSetter(nulls = Nulls.FAIL)
          @Schema(example = "argon2id", pattern = "^" + NAME_PATTERN + "$")
          String scheme,
      @Schema(
              description = "For each parameter, its values.",
              example = "{\"m\":[2048],\"t\":[1,2],\"p\":[1]}")
          @Nullable Map<String, List<Long>> parameters) {

    /** Reads {@code argon2id:m=16384/65536,t=1/2,p=1}. */
    static Axis parse(String text) {
      String field = "[^=,]+=[0-9]{1,18}(/[0-9]{1,18})*";
      if (!text.matches("[^:]+(:" + field + "(," + field + ")*)?")) {
        throw Refusal.badRequest("write a grid as argon2id:m=16384/65536,t=1/2,p=1");
      }
      List<String> parts = List.of(text.split("[:,]", -1));
      var parameters = new LinkedHashMap<String, List<Long>>();
      for (String part : parts.subList(1, parts.size())) {
        List<String> words = List.of(part.split("[=/]", -1));
        if (parameters.put(words.get(0), words.stream().skip(1).map(Long::valueOf).toList())
            != null) {
          throw Refusal.badRequest("a grid names a parameter twice; join its values with /");
        }
      }
      return new Axis(parts.get(0), parameters);
    }

    private List<String> specs() {
      List<String> specs = List.of(named(scheme) + ":");
      for (var parameter :
          requireNonNullElse(parameters, Map.<String, List<Long>>of()).entrySet()) {
        List<Long> values = parameter.getValue();
        if (values == null || values.isEmpty() || values.stream().anyMatch(Objects::isNull)) {
          throw Refusal.badRequest("each parameter of a grid needs a list of whole numbers");
        }
        checkCount((long) specs.size() * values.size());
        String name = named(parameter.getKey());
        specs =
            specs.stream()
                .flatMap(spec -> values.stream().map(value -> spec + name + "=" + value + ","))
                .toList();
      }
      return specs.stream().map(spec -> spec.substring(0, spec.length() - 1)).toList();
    }

    private static String named(String name) {
      if (!NAME.matcher(name).matches()) {
        throw Refusal.badRequest(
            "a scheme's or parameter's name has only lower-case letters, digits and hyphens");
      }
      return name;
    }
  }

  /** Views of the library, one for each cell. A fault in any of them refuses the whole grid. */
  List<Saltmill> cells(Saltmill saltmill) {
    List<Axis> axes = grid == null ? USUAL.stream().map(Axis::parse).toList() : grid;
    List<String> specs =
        axes.stream()
            .flatMap(axis -> axis.specs().stream())
            .distinct()
            .limit(MOST_CELLS + 1)
            .toList();
    checkCount(specs.size());
    return specs.stream().map(saltmill::withTarget).toList();
  }

  int repeatCount() {
    int count = requireNonNullElse(repeats, 5);
    if (count < 1 || count > MOST_REPEATS) {
      throw Refusal.badRequest("repeats must be from 1 to " + MOST_REPEATS);
    }
    return count;
  }

  private static void checkCount(long cells) {
    if (cells < 1 || cells > MOST_CELLS) {
      throw Refusal.badRequest("a grid must have from 1 to " + MOST_CELLS + " combinations");
    }
  }
}
