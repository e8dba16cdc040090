package dev.saltmill.bench;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;

/**
 * Sends requests to a loopback port at random moments, at a set mean rate, whatever the answers
 * are. Time is counted from when a request was due, so a stalled sender hides nothing. It stops by
 * itself.
 */
final class OpenLoop {
  private static final int MOST_CONNECTIONS = 3000;

  /** One kind of request from one caller, and what became of those that were sent. */
  static final class Flow {
    final String name;
    final Samples served = new Samples();
    final Samples refused = new Samples();

    /** No answer in time, or any answer but a right 200, or a 429 or 503 with Retry-After. */
    final AtomicInteger failed = new AtomicInteger();

    /** Right answers that arrived while the load lasted. */
    final AtomicInteger inWindow = new AtomicInteger();

    private final String key;
    private final IntFunction<String> body;
    private final double perSecond;

    Flow(String name, String key, double perSecond, IntFunction<String> body) {
      this.name = name;
      this.key = key;
      this.perSecond = perSecond;
      this.body = body;
    }
  }

  private record Arrival(long offsetNanos, Flow flow, int number) {}

  private final int port;
  private final Deque<Wire> idle = new ConcurrentLinkedDeque<>();

  OpenLoop(int port) {
    this.port = port;
  }

  /** Runs the flows for a time. One with a rate of 0 sends a single request, after a second. */
  void run(Duration length, Flow... flows) throws InterruptedException, IOException {
    var senders =
        new ThreadPoolExecutor(0, MOST_CONNECTIONS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
    List<Arrival> arrivals = schedule(length, flows);
    long start = System.nanoTime();
    for (Arrival arrival : arrivals) {
      long due = start + arrival.offsetNanos();
      while (System.nanoTime() < due) {
        LockSupport.parkNanos(due - System.nanoTime());
      }
      try {
        senders.execute(() -> send(arrival, due, start + length.toNanos()));
      } catch (RejectedExecutionException e) {
        arrival.flow().failed.incrementAndGet();
      }
    }
    senders.shutdown();
    senders.awaitTermination(1, TimeUnit.MINUTES);
    for (Wire wire = idle.poll(); wire != null; wire = idle.poll()) {
      wire.close();
    }
  }

  private static List<Arrival> schedule(Duration length, Flow... flows) {
    var random = new SplittableRandom(1);
    var arrivals = new ArrayList<Arrival>();
    for (Flow flow : flows) {
      double seconds = flow.perSecond == 0 ? 1 : 0;
      for (int number = 0; seconds < (double) length.toSeconds(); number++) {
        arrivals.add(new Arrival((long) (seconds * 1e9), flow, number));
        seconds += random.nextExponential() / flow.perSecond;
      }
    }
    arrivals.sort(Comparator.comparingLong(Arrival::offsetNanos));
    return arrivals;
  }

  private void send(Arrival arrival, long due, long end) {
    Flow flow = arrival.flow();
    try {
      Wire.Reply reply = call(flow.key, flow.body.apply(arrival.number()));
      long now = System.nanoTime();
      if (reply.isValid()) {
        flow.served.add((double) (now - due) / 1e6);
        flow.inWindow.addAndGet(now <= end ? 1 : 0);
      } else if ((reply.status() == 429 || reply.status() == 503)
          && reply.headers().containsKey("retry-after")) {
        flow.refused.add((double) (now - due) / 1e6);
      } else {
        flow.failed.incrementAndGet();
      }
    } catch (IOException e) {
      flow.failed.incrementAndGet();
    }
  }

  private Wire.Reply call(String key, String body) throws IOException {
    Wire pooled = idle.pollLast();
    Wire wire = pooled != null ? pooled : new Wire(port);
    try {
      Wire.Reply reply = wire.call("POST /v1/verify", key, body);
      if ("close".equals(reply.headers().get("connection"))) {
        wire.close();
      } else {
        idle.add(wire);
      }
      return reply;
    } catch (IOException e) {
      wire.close();
      throw e;
    }
  }
}
