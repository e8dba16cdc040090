package dev.saltmill.service.signin.credentials;

import static dev.saltmill.service.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.saltmill.service.common.Refusal.Code;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** RFC 9110, sections 13.1.1 and 13.1.2. */
class PreconditionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # If-Match | If-None-Match | the credential's tag | holds
                     |               | "1"                  | true
          *          |               | "1"                  | true
          *          |               |                      | false
          "2", "1"   |               | "1"                  | true
          "2"        |               | "1"                  | false
          W/"1"      |               | "1"                  | false
                     | *             |                      | true
                     | *             | "1"                  | false
                     | "2"           | "1"                  | true
                     | W/"1"         | "1"                  | false
          "1"        | *             | "1"                  | false
          """)
  void holdsAsTheRfcSays(String ifMatch, String ifNoneMatch, String tag, boolean holds) {
    Precondition precondition = Precondition.of(ifMatch, ifNoneMatch);
    if (holds) {
      assertThatNoException().isThrownBy(() -> precondition.check(Optional.ofNullable(tag)));
    } else {
      assertRefused(Code.PRECONDITION_FAILED, () -> precondition.check(Optional.ofNullable(tag)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1", "\"1", "*, \"1\"", "\"1\" x"})
  void aHeaderThatCannotBeReadIsNotIgnored(String header) {
    assertRefused(Code.BAD_REQUEST, () -> Precondition.of(null, header));
  }
}
