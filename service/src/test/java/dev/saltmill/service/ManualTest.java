package dev.saltmill.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual leads where it says. */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Path INDEX = ROOT.resolve("docs/README.md");

  @Test
  void theIndexGivesEveryPageOneRow() throws IOException {
    List<Path> listed =
        matches("(?m)^\\| \\[[^]]+]\\(([^)]+)\\)", INDEX).stream()
            .map(row -> INDEX.resolveSibling(row.group(1)))
            .toList();

    assertThat(listed)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            pagesIn("docs").stream().filter(page -> !page.equals(INDEX)).toList());
  }

  @Test
  void theReadmeLeadsToTheIndex() throws IOException {
    assertThat(ROOT.resolve("README.md")).content().contains("(docs/README.md)");
  }

  @Test
  void everyLinkReachesItsFileAndHeading() throws IOException {
    for (Path page : Stream.concat(pagesIn(".").stream(), pagesIn("docs").stream()).toList()) {
      for (MatchResult link : matches("\\]\\((?!https?:)([^)#\\s]*)(?:#([^)]+))?\\)", page)) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("%s in %s", link.group(), page).exists();
        if (link.group(2) != null) {
          assertThat(anchorsOf(target)).as("%s in %s", link.group(), page).contains(link.group(2));
        }
      }
    }
  }

  private static List<String> anchorsOf(Path page) throws IOException {
    return matches("(?m)^#+ (.*)", page).stream()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<MatchResult> matches(String pattern, Path page) throws IOException {
    String prose = Files.readString(page).replaceAll("(?s)```.*?```", "");
    return Pattern.compile(pattern).matcher(prose).results().toList();
  }

  private static List<Path> pagesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(".md")).toList();
    }
  }
}
