package dev.saltmill.bench;

import dev.saltmill.Saltmill;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;

/** Whether the time of a wrong password tells if the account exists. */
public final class AccountTiming {
  private static final int PAIRS = 300;

  private AccountTiming() {}

  public static void main(String[] args) throws Exception {
    try (var server = new ServerProcess(List.of("-jar", ServerProcess.JAR, "serve"));
        var wire = new Wire(server.port())) {
      String hash = "\"" + Saltmill.create().hash("right") + "\"";
      for (int n = 0; n < PAIRS; n++) {
        wire.call("PUT /v1/credentials/user-" + n, ServerProcess.KEY, "{\"hash\":" + hash + "}");
      }
      if (wire.call("GET /v1/credentials/user-0", ServerProcess.KEY, "").status() != 200) {
        throw new IllegalStateException("the accounts were not stored");
      }
      compare(
          "/v1/credentials",
          (n, known) ->
              wire.call(
                  "POST /v1/credentials/" + (known ? "user-" : "none-") + n + "/verify",
                  ServerProcess.KEY,
                  "{\"password\":\"wrong\"}"));
      compare(
          "/v1/verify",
          (n, known) ->
              wire.call(
                  "POST /v1/verify",
                  ServerProcess.KEY,
                  "{\"password\":\"wrong\",\"hash\":" + (known ? hash : "null") + "}"));
    }
  }

  private interface Guess {
    Wire.Reply send(int number, boolean known) throws IOException;
  }

  private static void compare(String route, Guess guess) throws Exception {
    var known = new Samples();
    var unknown = new Samples();
    var random = new SplittableRandom(1);
    for (int n = 0; n < PAIRS; n++) {
      int number = n;
      boolean first = random.nextBoolean();
      for (boolean exists : List.of(first, !first)) {
        (exists ? known : unknown).time(() -> requireWrong(guess.send(number, exists)));
      }
    }
    System.out.printf(
        "%s: known %.2f ms, unknown %.2f ms, %.1f%% apart (medians)%n",
        route,
        known.median(),
        unknown.median(),
        100 * Math.abs(unknown.median() / known.median() - 1));
  }

  private static Wire.Reply requireWrong(Wire.Reply reply) {
    if (!reply.body().equals("{\"valid\":false}")) {
      throw new IllegalStateException("the server answered " + reply);
    }
    return reply;
  }
}
