package dev.saltmill.service.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFilesTest {
  private static final byte[] SECRET = "secret".getBytes(UTF_8);
  private static final String PUBLIC = "rw-r--r--";

  @TempDir Path folder;
  private Path bystander;

  private Path publicFile(String name, String content) throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(PUBLIC));
  }

  private static String modeOf(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
  }

  private static void assertPrivate(Path file) throws IOException {
    assertThat(file).hasBinaryContent(SECRET);
    assertThat(modeOf(file)).isEqualTo("rw-------");
  }

  @BeforeEach
  void makeBystander() throws IOException {
    bystander = publicFile("bystander", "untouched");
  }

  @AfterEach
  void theBystanderIsUntouched() throws IOException {
    assertThat(bystander).hasContent("untouched");
    assertThat(modeOf(bystander)).isEqualTo(PUBLIC);
  }

  @Test
  void nothingAtTheNameOrTheTemporaryNameIsReused() throws IOException {
    publicFile("a.new", "");
    Files.createSymbolicLink(folder.resolve("b.new"), bystander);
    Files.createLink(folder.resolve("c.new"), bystander);
    Files.createLink(folder.resolve("d"), bystander);
    publicFile("e", "old");

    for (String name : List.of("a", "b", "c", "d", "e")) {
      PrivateFiles.replace(folder.resolve(name), SECRET);
      assertPrivate(folder.resolve(name));
    }
  }

  @Test
  void linksAreNotWrittenThrough() throws IOException {
    Path soft = Files.createSymbolicLink(folder.resolve("soft"), bystander);
    Path dangling = Files.createSymbolicLink(folder.resolve("dangling"), folder.resolve("absent"));
    Path hard = Files.createLink(folder.resolve("hard"), bystander);

    for (Path link : List.of(soft, dangling, hard)) {
      assertThatThrownBy(() -> PrivateFiles.open(link)).hasMessageContaining("link, which");
      assertThatThrownBy(() -> PrivateFiles.restrict(link)).hasMessageContaining("link, which");
    }
    assertThatThrownBy(() -> PrivateFiles.replace(soft, SECRET)).hasMessageContaining("symbolic");
    assertThatThrownBy(() -> PrivateFiles.update(dangling, SECRET))
        .hasMessageContaining("link to nothing");
    assertThat(folder.resolve("absent")).doesNotExist();
  }

  @Test
  void aFileIsClosedToOthersBeforeItIsWrittenButNotForBeingNamed() throws IOException {
    PrivateFiles.open(bystander).close();
    Path file = publicFile("partial", "old");
    try (FileChannel channel = PrivateFiles.open(file)) {
      PrivateFiles.write(file, channel, ByteBuffer.wrap(SECRET));
    }
    assertPrivate(file);
  }

  @Test
  void anOperatorsLinkStaysAndItsTargetIsPrivate() throws IOException {
    Path updated = publicFile("updated", "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), updated);
    Path adopted = publicFile("adopted", "secret");

    PrivateFiles.update(link, SECRET);
    PrivateFiles.adopt(Files.createSymbolicLink(folder.resolve("other"), adopted));

    assertThat(link).isSymbolicLink();
    assertPrivate(updated);
    assertPrivate(adopted);
  }

  @Test
  void anotherUserKeepsTheirFileUnlessAnyoneCouldHavePutItThere() throws IOException {
    assumeTrue(Files.getAttribute(bystander, "unix:uid").equals(0), "only root gives files away");
    Path theirs = Files.setAttribute(publicFile("theirs", ""), "unix:uid", 12345);
    PrivateFiles.update(theirs, SECRET);
    assertThat(Files.getAttribute(theirs, "unix:uid")).isEqualTo(12345);

    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    assertThatThrownBy(() -> PrivateFiles.open(theirs)).hasMessageContaining("another user");
    assertThatThrownBy(() -> PrivateFiles.update(theirs, SECRET))
        .hasMessageContaining("another user");
  }
}
