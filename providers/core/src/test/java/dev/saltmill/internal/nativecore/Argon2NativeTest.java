package dev.saltmill.internal.nativecore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.TestData;
import dev.saltmill.internal.schemes.Argon2;
import dev.saltmill.internal.schemes.Argon2Java;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.scheme.Setting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class Argon2NativeTest {
  private static final MemoryPool POOL = new MemoryPool(64 << 20, Duration.ofSeconds(5));

  @Property(seed = "9106", tries = 400)
  void everyKernelEqualsBouncyCastle(
      @ForAll Argon2 variant,
      @ForAll boolean oldVersion,
      @ForAll @IntRange(min = 1, max = 9) int lanes,
      @ForAll @IntRange(max = 2500) int extraBlocks,
      @ForAll @IntRange(min = 1, max = 4) int passes,
      @ForAll @IntRange(min = 4, max = 300) int tagBytes,
      @ForAll @Size(max = 300) byte[] password,
      @ForAll @Size(min = 8, max = 200) byte[] salt,
      @ForAll @Size(max = 40) byte[] secret,
      @ForAll @Size(max = 40) byte[] data) {
    TestData.needNativeCore();
    var parameters =
        Parameters.of("v", oldVersion ? 16 : 19)
            .and("m", 8L * lanes + extraBlocks)
            .and("t", passes)
            .and("p", lanes);
    var setting = new Setting(variant.id(), parameters, salt, tagBytes, data);
    var input = new Input(password, secret, Input.NO_SPARE_CORES);
    byte[] expected = new Argon2Java(variant).derive(setting, input);

    for (Kernel kernel : Kernel.available()) {
      assertThat(new Argon2Native(variant, kernel, POOL).derive(setting, input))
          .as(kernel.id())
          .isEqualTo(expected);
    }
  }

  @Test
  void lanesGiveTheSameTagWhetherHelpersComeInTimeLateOrNever() {
    TestData.needNativeCore();
    var setting =
        new Setting(
            "argon2id",
            Parameters.of("v", 19).and("m", 16384).and("t", 3).and("p", 5),
            new byte[16],
            32);
    byte[] password = {1, 2, 3};
    byte[] expected = new Argon2Java(Argon2.ID).derive(setting, Input.of(password));
    var engine = new Argon2Native(Argon2.ID, Kernel.PORTABLE, POOL);
    var late = new ArrayList<Runnable>();
    Executor refusing =
        task -> {
          throw new RejectedExecutionException();
        };

    for (Executor helpers :
        List.<Executor>of(task -> new Thread(task).start(), late::add, refusing)) {
      assertThat(engine.derive(setting, new Input(password, new byte[0], helpers)))
          .isEqualTo(expected);
    }
    late.forEach(Runnable::run);
    assertThat(isZero(POOL, 16384)).isTrue();
  }

  @Test
  void memoryIsReusedAndZeroAfterAHash() {
    TestData.needNativeCore();
    var pool = new MemoryPool(64 << 20, Duration.ofMinutes(1));
    var setting =
        new Setting(
            "argon2id",
            Parameters.of("v", 19).and("m", 4096).and("t", 1).and("p", 1),
            new byte[16],
            32);

    new Argon2Native(Argon2.ID, Kernel.PORTABLE, pool).derive(setting, Input.of(new byte[1]));

    assertThat(pool.mappedBytes()).isEqualTo(4 << 20);
    assertThat(isZero(pool, 4096)).isTrue();
    assertThat(pool.mappedBytes()).isEqualTo(4 << 20);
  }

  private static boolean isZero(MemoryPool pool, int blocks) {
    byte[] block = new byte[1024];
    byte[] zero = new byte[1024];
    return pool.withBlocks(
        blocks,
        region ->
            IntStream.range(0, blocks)
                .allMatch(
                    index -> {
                      NativeCore.read(region, index, block);
                      return Arrays.equals(block, zero);
                    }));
  }
}
