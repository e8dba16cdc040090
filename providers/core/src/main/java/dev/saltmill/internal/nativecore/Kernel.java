package dev.saltmill.internal.nativecore;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The implementations of Argon2's compression function, slowest first. */
public enum Kernel {
  PORTABLE(0),
  AVX2(1);

  private final int number;

  Kernel(int number) {
    this.number = number;
  }

  /** What jni.c calls it. */
  int number() {
    return number;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The kernels that this processor can run: none if the native library did not load. */
  public static List<Kernel> available() {
    return NativeLibrary.failure().isPresent()
        ? List.of()
        : Stream.of(values()).filter(kernel -> NativeCore.supports(kernel.number)).toList();
  }
}
