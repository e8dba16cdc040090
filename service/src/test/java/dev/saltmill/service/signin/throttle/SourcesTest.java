package dev.saltmill.service.signin.throttle;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcesTest {
  @ParameterizedTest
  @CsvSource({
    "2001:db8:1:2::1, 2001:DB8:1:2:ffff::9, true",
    "2001:db8:1:2::1, [2001:db8:1:2::7]:443, true",
    "2001:db8:1:2::1, 2001:db8:1:3::1, false",
    "192.0.2.1, ::ffff:192.0.2.1, true",
    "192.0.2.1, 192.0.2.1:5000, true",
    "::ffff:192.0.2.1, ::ffff:192.0.2.2, false",
    "64:ff9b::192.0.2.1, 64:ff9b::192.0.2.2, false",
    "64:ff9b::c000:201, 192.0.2.1, true",
    "64:ff9b:1::192.0.2.1, 64:ff9b:1::192.0.2.2, false",
    "2001:0:4136:e378:8000:63bf:3fff:fdd2, 2001:0:4136:e378:8000:63bf:3fff:fdd3, false",
    "::ffff:0:c000:201, ::ffff:0:c000:202, false",
    "phone, Phone, false"
  })
  void sourcesAreGroupedByNetwork(String one, String other, boolean same) {
    assertThat(Sources.subscriber(one).equals(Sources.subscriber(other))).isEqualTo(same);
  }
}
