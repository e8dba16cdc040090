package dev.saltmill.research;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.saltmill.Saltmill;
import dev.saltmill.SaltmillBuilder;
import dev.saltmill.SchemeInfo;
import dev.saltmill.StoredHash;
import dev.saltmill.Verification;
import dev.saltmill.format.Fields;
import dev.saltmill.scheme.SchemeKeySpec;
import dev.saltmill.scheme.Setting;
import dev.saltmill.scheme.Standing;
import java.lang.management.ManagementFactory;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.crypto.SecretKeyFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every research scheme must do through the library. */
class EverySchemeTest {
  private static final SaltmillBuilder BUILDER =
      Saltmill.builder().profile("default", "argon2id:m=64,t=1,p=1");
  private static final Saltmill OFF = BUILDER.build();
  private static final Saltmill ON = BUILDER.research(true).build();

  /** Of "pw", from OpenSSL. */
  private static final String LEGACY = "{SHA}GpHWL3ymc5liWkNopqtdSjuqYHM=";

  /** Small, but large enough for the memory to outweigh everything else. */
  static List<String> profiles() {
    var profiles =
        new ArrayList<>(
            List.of(
                "argon-v1:t-cost=3,m-cost=1024",
                "battcrypt:t-cost=0,m-cost=7",
                "parallel:t-cost=0",
                "pomelo:t-cost=0,m-cost=7",
                "pufferfish:t-cost=0,m-cost=10",
                "balloon-sha256:s-cost=32768,t-cost=1",
                "balloon-m-sha256:s-cost=32768,t-cost=1,p-cost=2",
                "lyra2-blake2b:t-cost=1,n-rows=43",
                "lyra2-blamka:t-cost=1,n-rows=44,threads=2",
                "aesctr-f:pmem=32768,ptime=1",
                "aesctr-i:pmem=32768,ptime=1",
                "makwa:work-factor=4096",
                "catena-v1-photon256:lambda=1,min-garlic=11,garlic=11"));
    Stream.of(
            "dragonfly", "dragonfly-full", "butterfly", "butterfly-full", "v1-sha512", "v1-blake2b")
        .forEach(kind -> profiles.add("catena-" + kind + ":lambda=1,min-garlic=12,garlic=12"));
    return profiles;
  }

  @Test
  void theProfilesAboveAreAllThatThereAreAndAllAreOffUnlessEnabled() {
    assertThat(
            ON.schemes().stream()
                .filter(scheme -> scheme.standing() == Standing.RESEARCH)
                .map(SchemeInfo::id))
        .containsExactlyInAnyOrderElementsOf(
            profiles().stream().map(profile -> profile.replaceFirst(":.*", "")).toList());
    assertThat(OFF.schemes()).noneMatch(scheme -> scheme.standing() == Standing.RESEARCH);
  }

  @ParameterizedTest
  @MethodSource("profiles")
  void hashesVerifiesAndIsWrappedButNeverWrapsOrIsADefault(String profile) {
    Saltmill view = ON.withTarget(profile);
    String hash = view.hash("pw");
    String wrapped = ON.upgrade(hash).hash();

    assertThat(view.verify("pw", hash)).isEqualTo(new Verification(true, Optional.empty()));
    assertThat(view.verify("px", hash).valid()).isFalse();
    assertThat(wrapped).contains(view.profile().scheme(), "$argon2id,");
    assertThat(ON.verify("pw", wrapped).upgradedHash().orElseThrow()).startsWith("$argon2id$");
    assertThatThrownBy(() -> OFF.verify("pw", hash)).hasMessageContaining("there is no scheme");
    assertThatThrownBy(() -> view.upgrade(OFF.hash("pw")))
        .hasMessageContaining("only Argon2id and PBKDF2 wrap");
    assertThatThrownBy(view.profile()::checkFitForDefault)
        .hasMessageContaining("cannot be a default");
  }

  @ParameterizedTest
  @MethodSource("profiles")
  void neitherAddedNulsNorOptionsNorAPrefixChangeAVerdict(String profile) {
    Saltmill view = ON.withTarget(profile);
    StoredHash own = view.read(view.hash("\ufb01"), "hex-md5", Map.of("normalization", "nfkc"));
    StoredHash old = view.read(LEGACY).withPrefix("saltmill");

    assertThat(view.verify("\ufb01", own).valid()).isTrue();
    assertThat(view.verify("\ufb01\0", own).valid()).isFalse();
    assertThat(view.verify("pw", view.verify("pw", old).upgradedHash().orElseThrow()).valid())
        .isTrue();
  }

  @ParameterizedTest
  @MethodSource("profiles")
  void itsPriceTracksWhatItAllocates(String profile) {
    Saltmill view = ON.withTarget(profile);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long price = view.demand().cost().memoryBytes();
    // What is set up once for the scheme is not a hash's.
    view.scheme(view.profile().scheme());
    view.hash("pw");

    long before = threads.getCurrentThreadAllocatedBytes();
    view.hash("pw");
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;

    // Reading and writing the string take some 30 KiB of their own.
    assertThat(allocated).isBetween(price * 9 / 10 - (64 << 10), price * 11 / 10 + (64 << 10));
  }

  @ParameterizedTest
  @MethodSource("profiles")
  void derivesKeysUnlessItIsPomelo(String profile) throws GeneralSecurityException {
    String id = profile.replaceFirst(":.*", "");
    if (id.equals("pomelo")) {
      assertThatThrownBy(() -> SecretKeyFactory.getInstance(id, new ResearchProvider()))
          .isInstanceOf(NoSuchAlgorithmException.class);
      return;
    }
    SecretKeyFactory factory = SecretKeyFactory.getInstance(id, new ResearchProvider());
    var setting =
        new Setting(id, new Fields(profile.replaceFirst(".*:", "")).parameters(), new byte[16], 32);

    byte[] key = factory.generateSecret(new SchemeKeySpec(setting, new byte[] {1})).getEncoded();

    assertThat(key)
        .hasSize(32)
        .isNotEqualTo(
            factory.generateSecret(new SchemeKeySpec(setting, new byte[] {2})).getEncoded());
  }
}
