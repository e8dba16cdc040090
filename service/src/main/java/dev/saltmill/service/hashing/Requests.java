package dev.saltmill.service.hashing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.saltmill.Saltmill;
import dev.saltmill.StoredHash;
import dev.saltmill.service.problem.Refusal;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request bodies. None of them prints its fields. */
final class Requests {
  private static final String PROFILE =
      "The name of the target profile. Left out, it is the default one.";
  private static final String CONTEXT =
      "An id of the account that never changes. It has no effect on a hash without a pepper.";

  private static final String FORMAT = "The format, if the hash does not describe itself.";
  private static final String OPTIONS =
      "That format's options: strings, whole numbers or booleans.";

  private Requests() {}

  /** A request that has a stored hash. */
  interface WithHash {
    @Nullable String hash();

    @Nullable String format();

    @Nullable Map<String, Object> formatOptions();

    default StoredHash read(Saltmill saltmill) {
      String hash = hash();
      if (hash == null) {
        return StoredHash.ABSENT;
      }
      var options = new HashMap<String, String>();
      requireNonNullElse(formatOptions(), Map.<String, Object>of())
          .forEach((name, value) -> options.put(name, text(value)));
      return saltmill.read(hash, format(), options);
    }

    private static String text(@Nullable Object value) {
      if (value instanceof String
          || value instanceof Integer
          || value instanceof Long
          || value instanceof Boolean) {
        return value.toString();
      }
      throw Refusal.badRequest(
          "each of formatOptions must be a string, a whole number or a boolean");
    }
  }

  record BatchRequest(
      @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL, contentNulls = Nulls.FAIL)
          List<UpgradeRequest> items) {}

  record HashRequest(
      @JsonProperty(required = true)
          @JsonSetter(nulls = Nulls.FAIL)
          @Schema(format = "password", example = "correct horse")
          String password,
      @Schema(description = PROFILE, example = "default") @Nullable String profile,
      @Schema(description = CONTEXT) @Nullable String context) {
    @Override
    public String toString() {
      return "HashRequest";
    }
  }

  record VerifyRequest(
      @JsonProperty(required = true)
          @JsonSetter(nulls = Nulls.FAIL)
          @Schema(format = "password", example = "correct horse")
          String password,
      @JsonProperty(required = true)
          @Schema(
              types = {"string", "null"},
              description = "Null if there is no such account.")
          @Nullable String hash,
      @Schema(description = PROFILE, example = "default") @Nullable String profile,
      @Schema(description = CONTEXT) @Nullable String context,
      @Schema(description = "Whether to make a better hash if one is due.", defaultValue = "true")
          @Nullable Boolean upgrade,
      @Schema(description = FORMAT) @Nullable String format,
      @Schema(description = OPTIONS) @Nullable Map<String, Object> formatOptions)
      implements WithHash {
    @Override
    public String toString() {
      return "VerifyRequest";
    }
  }

  record UpgradeRequest(
      @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL) String hash,
      @Schema(description = PROFILE, example = "default") @Nullable String profile,
      @Schema(description = CONTEXT) @Nullable String context,
      @Schema(description = FORMAT) @Nullable String format,
      @Schema(description = OPTIONS) @Nullable Map<String, Object> formatOptions)
      implements WithHash {
    @Override
    public String toString() {
      return "UpgradeRequest";
    }
  }

  record InspectRequest(
      @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL) String hash,
      @Schema(description = PROFILE, example = "default") @Nullable String profile,
      @Schema(description = FORMAT) @Nullable String format,
      @Schema(description = OPTIONS) @Nullable Map<String, Object> formatOptions)
      implements WithHash {
    @Override
    public String toString() {
      return "InspectRequest";
    }
  }
}
