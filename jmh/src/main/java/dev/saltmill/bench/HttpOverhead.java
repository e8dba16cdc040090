package dev.saltmill.bench;

import dev.saltmill.Saltmill;
import java.util.List;

/** Verifies in process and over HTTP by turns, and reports the median difference. */
public final class HttpOverhead {
  private static final String PASSWORD = "correct horse battery";

  private HttpOverhead() {}

  public static void main(String[] args) throws Exception {
    try (var server = new ServerProcess(List.of("-jar", ServerProcess.JAR, "serve"));
        var wire = new Wire(server.port())) {
      System.out.println("profile                    in process  over HTTP  added (medians, ms)");
      // The first round also warms both JVMs up.
      compare(wire, "argon2id:m=8,t=1,p=1", 40_000);
      compare(wire, "argon2id:m=19456,t=2,p=1", 600);
      compare(wire, "argon2id:m=65536,t=3,p=1", 300);
    }
  }

  private static void compare(Wire wire, String profile, int pairs) throws Exception {
    Saltmill saltmill = Saltmill.builder().profile("default", profile).build();
    String hash = saltmill.hash(PASSWORD);
    String body = Wire.verifyBody(PASSWORD, hash);
    var local = new Samples();
    var remote = new Samples();
    var added = new Samples();
    for (int i = 0; i < pairs; i++) {
      double inProcess = local.time(() -> saltmill.verify(PASSWORD, hash));
      added.add(remote.time(() -> wire.signIn(ServerProcess.KEY, body)) - inProcess);
    }
    System.out.printf(
        "%-26s %10.2f %10.2f %6.2f%n", profile, local.median(), remote.median(), added.median());
  }
}
