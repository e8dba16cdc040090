package dev.saltmill.internal.stored;

import dev.saltmill.format.Dialect;
import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Setting;
import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The innermost layer: the one that takes the password. */
public record Base(Setting setting, @Nullable Dialect dialect, NormalForm normalForm) {
  /** Whether the password goes into the scheme as it is, and its output is the digest. */
  public boolean isPlain() {
    return dialect == null && normalForm == NormalForm.NONE;
  }

  /** How many bytes the scheme gets for this password. */
  public int inputBytes(byte[] password) {
    return withInput(password, input -> input.length);
  }

  /** Whether the dialect discards part of this password. */
  public boolean blurs(byte[] password) {
    byte[] normal = normalForm.apply(password);
    try {
      return dialect != null && dialect.blurs(normal);
    } finally {
      Arrays.fill(normal, (byte) 0);
    }
  }

  byte[] digest(byte[] password, Engine engine, Executor spareCores) {
    byte[] output =
        withInput(
            password, input -> engine.derive(setting, new Input(input, new byte[0], spareCores)));
    if (dialect == null) {
      return output;
    }
    byte[] digest = dialect.finish(output);
    Arrays.fill(output, (byte) 0);
    return digest;
  }

  private <T> T withInput(byte[] password, Function<byte[], T> use) {
    byte[] normal = normalForm.apply(password);
    byte[] input = dialect == null ? normal : dialect.prepare(normal, setting);
    try {
      return use.apply(input);
    } finally {
      Arrays.fill(normal, (byte) 0);
      Arrays.fill(input, (byte) 0);
    }
  }
}
