package dev.saltmill.service.hashing;

import dev.saltmill.SchemeInfo;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reply bodies that the library has no type for. None of them prints a hash. */
final class Replies {
  private Replies() {}

  record HashReply(String hash) {
    @Override
    public String toString() {
      return "HashReply";
    }
  }

  record VerifyReply(
      boolean valid,
      @Schema(
              description =
                  "If present, store it in place of the hash that was sent, by compare-and-swap.")
          @Nullable String upgradedHash) {
    @Override
    public String toString() {
      return "VerifyReply";
    }
  }

  record SchemesReply(List<SchemeInfo> schemes, Map<String, String> profiles) {}
}
