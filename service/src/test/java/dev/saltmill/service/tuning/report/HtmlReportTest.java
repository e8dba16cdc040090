package dev.saltmill.service.tuning.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** What the page draws is tested in Chromium, in {@code service/report}. */
class HtmlReportTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"</script><b>", "<!--<script>", "<!-- slot:scripts -->", "$1 \\ \\<", "é 😀"})
  void textInTheStudyComesBackAsItWentIn(String text) {
    String page = HtmlReport.render(JsonMapper.shared().writeValueAsString(Map.of("id", text)));

    String held = between(page, "type=\"application/json\">", "</script>").get(0);
    assertThat(held).doesNotContain("<");
    assertThat(JsonMapper.shared().readTree(held).get("id").asString()).isEqualTo(text);
  }

  @Test
  void thePolicyAllowsThePagesOwnCodeAndNothingElse() throws NoSuchAlgorithmException {
    String page = HtmlReport.render("{}");

    assertThat(between(page, "Content-Security-Policy\" content=\"", "\"").get(0).split("; "))
        .containsExactly(
            "default-src 'none'",
            "script-src" + hashes(between(page, "<script>", "</script>")),
            "style-src" + hashes(between(page, "<style>", "</style>")),
            "base-uri 'none'",
            "form-action 'none'");
  }

  @Test
  void theChartLibraryComesWithItsLicence() {
    assertThat(between(HtmlReport.render("{}"), "<script>", "</script>").get(0))
        .contains("Apache ECharts", "TERMS AND CONDITIONS", "getInstanceByDom");
  }

  private static List<String> between(String page, String start, String end) {
    return Pattern.compile(Pattern.quote(start) + "(.*?)" + Pattern.quote(end), Pattern.DOTALL)
        .matcher(page)
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static String hashes(List<String> texts) throws NoSuchAlgorithmException {
    StringBuilder sources = new StringBuilder();
    for (String text : texts) {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      sources.append(" 'sha256-").append(Base64.getEncoder().encodeToString(digest)).append("'");
    }
    return sources.toString();
  }
}
