package dev.saltmill.service.signin.credentials;

import dev.saltmill.service.common.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a write demands of the credential that is there, as RFC 9110 defines If-Match and
 * If-None-Match. Each list holds entity tags or a lone star, and is empty without its header.
 */
public record Precondition(List<String> ifMatch, List<String> ifNoneMatch) {
  /** Either header: a star, or up to 32 tags. */
  public static final String SYNTAX = "^(\\*|(W/)?\"[!#-~]*\"( *, *(W/)?\"[!#-~]*\"){0,31})$";

  private static final String ANY = "*";
  private static final Pattern TAG = Pattern.compile("(W/)?\"[^\"]*+\"");

  public static Precondition of(@Nullable String ifMatch, @Nullable String ifNoneMatch) {
    return new Precondition(tags("If-Match", ifMatch), tags("If-None-Match", ifNoneMatch));
  }

  /** A header that cannot be read is refused: ignoring it would allow what it was to prevent. */
  private static List<String> tags(String name, @Nullable String header) {
    if (header == null) {
      return List.of();
    }
    if (!header.matches(SYNTAX)) {
      throw Refusal.badRequest(name + " must be * or an ETag as it was sent, with its quotes");
    }
    return header.equals(ANY)
        ? List.of(ANY)
        : TAG.matcher(header).results().map(MatchResult::group).toList();
  }

  /** Refuses unless the credential with this tag, or the lack of one, meets the demands. */
  void check(Optional<String> current) {
    if (!ifMatch.isEmpty()
        && current.filter(tag -> ifMatch.contains(ANY) || ifMatch.contains(tag)).isEmpty()) {
      throw failed("the credential has changed or gone since its ETag was read; read it again");
    }
    if (current.filter(this::isExcluded).isPresent()) {
      throw failed("the subject already has a credential, which If-None-Match keeps");
    }
  }

  private boolean isExcluded(String tag) {
    return ifNoneMatch.contains(ANY)
        || ifNoneMatch.contains(tag)
        || ifNoneMatch.contains("W/" + tag);
  }

  private static Refusal failed(String detail) {
    return new Refusal(Refusal.Code.PRECONDITION_FAILED, detail);
  }
}
