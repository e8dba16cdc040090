package dev.saltmill.service.common;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Refuses what somebody may have put at a path so as to get its content, or harm another file. */
final class PlantedFiles {
  private static final int WRITABLE_BY_OTHERS = 0b000_010_010;
  private static final int ROOT = 0;

  private PlantedFiles() {}

  /** The name must be free, or that of a plain file. */
  static void refuseLink(Path file) throws IOException {
    if (Files.isSymbolicLink(file)) {
      throw refusal(file, "is a symbolic link, which Saltmill does not write through");
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw refusal(file, "is not a plain file");
    }
  }

  /** For a file that exists, and is to be changed in place. */
  static void refuseAny(Path file) throws IOException {
    refuseLink(file);
    if (isUnix(file) && number(file, "nlink") > 1) {
      throw refusal(file, "is a hard link, which Saltmill does not write through");
    }
    refuseStrangers(file);
  }

  /** In a folder that others can write to, only root's files, its owner's and ours are trusted. */
  static void refuseStrangers(Path file) throws IOException {
    if (!isUnix(file)) {
      return;
    }
    int owner = number(file, "uid");
    Path folder = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
    if ((number(folder, "mode") & WRITABLE_BY_OTHERS) != 0
        && owner != ROOT
        && owner != number(folder, "uid")
        && owner != ourselvesIn(folder)) {
      throw refusal(file, "belongs to another user, in a folder that others can write to");
    }
  }

  /** Java has no call for the user's id, and a network file system may map it to another. */
  private static int ourselvesIn(Path folder) throws IOException {
    Path probe = Files.createTempFile(folder, "saltmill", null);
    try {
      return number(probe, "uid");
    } finally {
      Files.delete(probe);
    }
  }

  private static int number(Path file, String attribute) throws IOException {
    return (int) Files.getAttribute(file, "unix:" + attribute, NOFOLLOW_LINKS);
  }

  private static boolean isUnix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("unix");
  }

  private static FileSystemException refusal(Path file, String why) {
    return new FileSystemException(
        file.toString(), null, "it " + why + "; move it away, or use another path");
  }
}
