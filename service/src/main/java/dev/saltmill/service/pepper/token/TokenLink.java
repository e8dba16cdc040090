package dev.saltmill.service.pepper.token;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.pepper.keystore.LoginRefused;
import dev.saltmill.service.pepper.token.TokenMessage.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.scheduler.Schedulers;

/**
 * Our end of one {@link TokenProcess}. A call that fails throws {@link Reason#KEY_UNAVAILABLE}. One
 * that misses its deadline also ends the process, so that every other call fails at once.
 */
final class TokenLink implements AutoCloseable {
  private static final Duration CALL_TIME = Duration.ofSeconds(3);
  private static final Duration LOGIN_TIME = Duration.ofSeconds(30);

  /** A caller's wait, which a reply or the link's end finishes, and an interrupt does not. */
  private static final class Pending {
    private final Semaphore finished = new Semaphore(0);
    private volatile @Nullable TokenMessage reply;
  }

  private final Process process;
  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, Pending> waiting = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable String> whyEnded = new AtomicReference<>();

  private TokenLink() {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx32m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
            System.getProperty("java.class.path"),
            TokenProcess.class.getName());
    builder.command().addAll(1, Cryptoki.JAVA_OPTIONS);
    // The server's heap and agents are not for it, and a crash report would print our secrets.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(SALTMILL|SPRING|SERVER)_.*|.*JAVA_(TOOL_)?OPTIONS"));
    try {
      this.process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw unavailable("cannot start a JVM for the token (" + e + "); check the process limit");
    }
    var reader = new Thread(this::readReplies, "saltmill-token-replies");
    reader.setDaemon(true);
    reader.start();
  }

  static TokenLink loggedIn(Path configuration, String pin, boolean afterFailure) {
    var link = new TokenLink();
    try {
      link.ask(Kind.LOG_IN, configuration.toString(), pin, String.valueOf(afterFailure));
      return link;
    } catch (RuntimeException e) {
      link.close();
      throw e;
    }
  }

  /** A request and reply of text, which may take as long as a login. */
  List<String> ask(Kind kind, String... words) {
    TokenMessage reply =
        call(LOGIN_TIME, kind, Stream.of(words).map(TokenMessage::field).toArray(byte[][]::new));
    return IntStream.range(0, reply.fields().size()).mapToObj(reply::text).toList();
  }

  byte[] seal(String id, byte[] plain, byte[] associatedData) {
    return call(CALL_TIME, Kind.SEAL, TokenMessage.field(id), plain, associatedData)
        .fields()
        .get(0);
  }

  Optional<byte[]> open(String id, byte[] sealed, int plainBytes, byte[] associatedData) {
    return call(
            CALL_TIME,
            Kind.OPEN,
            TokenMessage.field(id),
            sealed,
            TokenMessage.field(plainBytes),
            associatedData)
        .fields()
        .stream()
        .findFirst();
  }

  boolean isOpen() {
    return whyEnded.get() == null;
  }

  private TokenMessage call(Duration deadline, Kind kind, byte[]... fields) {
    long number = numbers.incrementAndGet();
    var pending = new Pending();
    waiting.put(number, pending);
    // The timer does the ending, because this thread may be stuck on a full pipe.
    Disposable timer =
        Schedulers.single()
            .schedule(
                () -> end("did not answer in " + deadline.toSeconds() + " s"),
                deadline.toMillis(),
                TimeUnit.MILLISECONDS);
    try {
      if (isOpen()) {
        new TokenMessage(number, kind, List.of(fields)).writeTo(process.getOutputStream());
        pending.finished.acquireUninterruptibly();
      }
    } catch (IOException e) {
      close();
    } finally {
      timer.dispose();
      waiting.remove(number);
    }
    TokenMessage reply = pending.reply;
    if (reply != null) {
      return checked(reply);
    }
    throw unavailable(
        "the token that holds the pepper keys %s; check it and try again"
            .formatted(whyEnded.get()));
  }

  private static TokenMessage checked(TokenMessage reply) {
    return switch (reply.kind()) {
      case DONE -> reply;
      case PIN_REFUSED -> throw LoginRefused.forGood(reply.text(0));
      case PIN_WITHHELD -> throw LoginRefused.forNow(reply.text(0));
      default -> throw unavailable(reply.text(0));
    };
  }

  private void readReplies() {
    try (BufferedReader in = process.inputReader(UTF_8)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        TokenMessage.parse(line).ifPresent(this::deliver);
      }
      close();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      end("gave a broken reply");
    }
  }

  private void deliver(TokenMessage reply) {
    Pending pending = waiting.get(reply.number());
    if (pending != null) {
      pending.reply = reply;
      pending.finished.release();
    }
  }

  private void end(String why) {
    if (whyEnded.compareAndSet(null, why)) {
      process.toHandle().destroyForcibly();
      waiting.values().forEach(pending -> pending.finished.release());
    }
  }

  @Override
  public void close() {
    end("is not connected");
  }

  private static SaltmillException unavailable(String message) {
    return new SaltmillException(Reason.KEY_UNAVAILABLE, message);
  }
}
