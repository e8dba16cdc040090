package dev.saltmill.service.credentials;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.saltmill.Inspection;
import dev.saltmill.service.hashing.WithHash;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The requests and replies of {@code /v1/credentials}. */
final class Bodies {
  private Bodies() {}

  @Schema(description = "Either a password to hash, or a hash to import.")
  record SetCredentialRequest(
      @Schema(format = "password") @Nullable String password,
      @Nullable String hash,
      @Schema(description = WithHash.FORMAT) @Nullable String format,
      @Schema(description = WithHash.OPTIONS) @Nullable Map<String, Object> formatOptions)
      implements WithHash {
    @Override
    public String toString() {
      return "SetCredentialRequest";
    }
  }

  record VerifyCredentialRequest(
      @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL) @Schema(format = "password")
          String password,
      @Schema(description = "The end user's address or device, for throttling.")
          @Nullable String source) {
    @Override
    public String toString() {
      return "VerifyCredentialRequest";
    }
  }

  record VerifyCredentialReply(boolean valid) {}

  record CredentialReply(
      String subject,
      String format,
      List<Inspection.Layer> layers,
      boolean meetsProfile,
      Instant createdAt,
      @Schema(description = "When the password was last set or imported.") Instant updatedAt) {}
}
