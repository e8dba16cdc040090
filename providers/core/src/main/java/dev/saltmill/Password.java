package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A password as UTF-8, exactly as given. Closing it wipes it. */
public final class Password implements AutoCloseable {
  private final byte[] utf8;
  private boolean closed;

  Password(byte[] utf8) {
    this.utf8 = utf8;
  }

  /**
   * Copies the text. Wrap a {@code char[]} in a {@link CharBuffer} to avoid making a string.
   *
   * @throws SaltmillException if it has an unpaired surrogate, which UTF-8 cannot hold
   */
  public static Password of(CharSequence text) {
    // Room for the worst case, so that the encoder leaves no outgrown buffer behind.
    ByteBuffer buffer = ByteBuffer.allocate(Math.multiplyExact(3, text.length()));
    try {
      if (UTF_8.newEncoder().encode(CharBuffer.wrap(text), buffer, true).isError()) {
        throw new SaltmillException(
            Reason.INVALID_PASSWORD,
            "the password has an unpaired surrogate; send well-formed Unicode");
      }
      return new Password(Arrays.copyOf(buffer.array(), buffer.position()));
    } finally {
      Arrays.fill(buffer.array(), (byte) 0);
    }
  }

  /**
   * Lends a copy, wiped afterwards. Closing the password from another thread therefore cannot turn
   * a running hash into the hash of something else.
   */
  <T> T lend(Function<byte[], T> use) {
    byte[] copy = copy();
    try {
      return use.apply(copy);
    } finally {
      Arrays.fill(copy, (byte) 0);
    }
  }

  private synchronized byte[] copy() {
    if (closed) {
      throw new IllegalStateException("the password has been closed");
    }
    return utf8.clone();
  }

  int length() {
    return utf8.length;
  }

  boolean hasNul() {
    return lend(bytes -> IntStream.range(0, bytes.length).anyMatch(i -> bytes[i] == 0));
  }

  boolean endsWithNul() {
    return lend(bytes -> bytes.length > 0 && bytes[bytes.length - 1] == 0);
  }

  @Override
  public synchronized void close() {
    closed = true;
    Arrays.fill(utf8, (byte) 0);
  }

  @Override
  public String toString() {
    return "Password[hidden]";
  }
}
