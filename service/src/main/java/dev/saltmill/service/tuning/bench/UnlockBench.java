package dev.saltmill.service.tuning.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;
import dev.saltmill.research.polypasshash.Policy;
import dev.saltmill.research.polypasshash.PolyPassHash;
import dev.saltmill.scheme.Parameters;
import dev.saltmill.service.admission.Timed;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Times the unlocking of a PolyPassHash store, with one password for each share. A store is no
 * scheme and the workers have no job for it, so it runs on the calling thread.
 */
final class UnlockBench {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private UnlockBench() {}

  static Study.Row measure(Policy policy, int repeats) {
    var store = PolyPassHash.create(policy);
    var passwords = new HashMap<String, byte[]>();
    for (int i = 0; i < policy.threshold(); i++) {
      passwords.put("account " + i, "sixteen letters!".getBytes(UTF_8));
    }
    passwords.forEach((name, password) -> store.put(name, password, 1));
    for (long warmed = 0; warmed < ProfileBench.WARM_UP_NANOS; ) {
      warmed += unlock(store, passwords).nanos();
    }
    List<Timed<String>> runs =
        Stream.generate(() -> unlock(store, passwords)).limit(repeats).toList();
    Parameters shares = Parameters.of("shares", policy.threshold());
    Parameters parameters = policy.garlic() == 0 ? shares : shares.and("garlic", policy.garlic());
    return new Study.Row(
        policy.form().id() + ":" + parameters,
        policy.form().id(),
        parameters.asMap(),
        null,
        ProfileBench.summary("Java", policy.memoryBytes(), runs, 1, runs),
        List.of());
  }

  private static Timed<String> unlock(PolyPassHash store, Map<String, byte[]> passwords) {
    store.lock();
    long allocated = THREADS.getCurrentThreadAllocatedBytes();
    long cpu = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    if (!store.unlock(passwords)) {
      throw new IllegalStateException("the right passwords did not unlock the store");
    }
    return new Timed<>(
        "unlocked",
        System.nanoTime() - start,
        THREADS.getCurrentThreadCpuTime() - cpu,
        THREADS.getCurrentThreadAllocatedBytes() - allocated);
  }
}
