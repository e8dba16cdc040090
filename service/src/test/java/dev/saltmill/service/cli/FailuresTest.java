package dev.saltmill.service.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@SuppressWarnings("DoNotCallSuggester") // Its commands exist in order to fail.
class FailuresTest {
  @Test
  void aCrashDoesNotGetTheStatusOfAWrongPassword() {
    assertThat(
            Failures.statusOf(
                () -> {
                  throw new NoClassDefFoundError("acme/Missing");
                }))
        .isEqualTo(2);
    assertThat(Failures.statusOf(() -> 1)).isEqualTo(1);
  }

  @Command(name = "group")
  static final class Group {
    @Command(name = "greedy")
    void greedy() {
      throw new OutOfMemoryError("Java heap space");
    }

    @Command(name = "buggy")
    void buggy() {
      throw new IllegalStateException(new IndexOutOfBoundsException("hunter2"));
    }
  }

  @ParameterizedTest
  @CsvSource({"greedy, give it more with -Xmx", "buggy, please report this"})
  void noRawJavaErrorIsPrinted(String command, String remedy) {
    var err = new StringWriter();

    int status =
        Failures.handledIn(new CommandLine(new Group()))
            .setErr(new PrintWriter(err))
            .execute(command);

    assertThat(status).isEqualTo(2);
    assertThat(err.toString()).hasLineCount(1).contains(remedy).doesNotContain("java.", "hunter2");
  }
}
