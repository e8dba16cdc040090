package dev.saltmill.service.http.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(description = "With a hash or a subject, to sign in. With neither, to enrol.")
@SuppressWarnings("NullableOptional") // Left out and null mean different things.
record ChallengeRequest(
    @JsonProperty("hash")
        @Schema(
            types = {"string", "null"},
            description = "Null if there is no such account.")
        @Nullable Optional<String> held,
    @Schema(
            description =
                "The account. Naming it turns a refusal into a decoy; without a hash, its stored"
                    + " credential is used.")
        @Nullable String subject,
    @Schema(
            description = "The only mode that the client can do.",
            allowableValues = {"tag", "final-block"})
        @Nullable String mode,
    @Schema(description = "The profile of an enrolment or a decoy.", example = "relief")
        @Nullable String profile,
    @Schema(description = WithHash.FORMAT) @Nullable String format,
    @Schema(description = WithHash.OPTIONS) @Nullable Map<String, Object> formatOptions)
    implements WithHash {
  /** Whether the caller holds its own hashes: it has sent one, or null. */
  boolean namesHash() {
    return held != null;
  }

  @Override
  public @Nullable String hash() {
    return held == null ? null : held.orElse(null);
  }

  @Override
  public String toString() {
    return "ChallengeRequest";
  }
}
