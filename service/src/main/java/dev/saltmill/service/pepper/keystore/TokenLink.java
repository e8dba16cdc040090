package dev.saltmill.service.pepper.keystore;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;
import dev.saltmill.service.pepper.keystore.Message.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Our end of one {@link TokenProcess}. A call that fails throws {@link Reason#KEY_UNAVAILABLE}. One
 * that misses its deadline also ends the process, so that every other call fails at once.
 */
final class TokenLink implements AutoCloseable {
  private static final Duration CALL_TIME = Duration.ofSeconds(3);
  private static final Duration LOGIN_TIME = Duration.ofSeconds(30);

  private final Process process;
  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, CompletableFuture<Message>> waiting = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable String> whyEnded = new AtomicReference<>();

  TokenLink() {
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

  void logIn(Path configuration, String pin, boolean afterFailure) {
    ask(Kind.LOG_IN, configuration.toString(), pin, String.valueOf(afterFailure));
  }

  /** A request and reply of text, which may take as long as a login. */
  List<String> ask(Kind kind, String... words) {
    Message reply =
        call(LOGIN_TIME, kind, Stream.of(words).map(Message::field).toArray(byte[][]::new));
    return IntStream.range(0, reply.fields().size()).mapToObj(reply::text).toList();
  }

  byte[] seal(String id, byte[] plain, byte[] associatedData) {
    return call(CALL_TIME, Kind.SEAL, Message.field(id), plain, associatedData).fields().get(0);
  }

  Optional<byte[]> open(String id, byte[] sealed, int plainBytes, byte[] associatedData) {
    return call(
            CALL_TIME,
            Kind.OPEN,
            Message.field(id),
            sealed,
            Message.field(plainBytes),
            associatedData)
        .fields()
        .stream()
        .findFirst();
  }

  boolean isOpen() {
    return whyEnded.get() == null;
  }

  private Message call(Duration deadline, Kind kind, byte[]... fields) {
    long number = numbers.incrementAndGet();
    var pending = new CompletableFuture<Message>();
    waiting.put(number, pending);
    // The timer does the ending, because this thread may be stuck on a full pipe.
    CompletableFuture<Message> timed =
        pending
            .orTimeout(deadline.toMillis(), TimeUnit.MILLISECONDS)
            .whenComplete(
                (reply, failure) -> {
                  waiting.remove(number);
                  if (failure != null) {
                    end("did not answer in " + deadline.toSeconds() + " s");
                  }
                });
    try {
      if (isOpen()) {
        new Message(number, kind, List.of(fields)).writeTo(process.getOutputStream());
        return checked(timed.join());
      }
    } catch (IOException | CompletionException e) {
      close();
    }
    pending.cancel(false);
    throw unavailable(
        "the token that holds the pepper keys %s; check it and try again"
            .formatted(whyEnded.get()));
  }

  private static Message checked(Message reply) {
    return switch (reply.kind()) {
      case DONE -> reply;
      case PIN_REFUSED -> throw PinRefused.forGood(reply.text(0));
      case PIN_WITHHELD -> throw PinRefused.forNow(reply.text(0));
      default -> throw unavailable(reply.text(0));
    };
  }

  private void readReplies() {
    try (BufferedReader in = process.inputReader(UTF_8)) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Message.parse(line).ifPresent(this::deliver);
      }
      close();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      end("gave a broken reply");
    }
  }

  private void deliver(Message reply) {
    CompletableFuture<Message> pending = waiting.get(reply.number());
    if (pending != null) {
      pending.complete(reply);
    }
  }

  private void end(String why) {
    if (whyEnded.compareAndSet(null, why)) {
      process.toHandle().destroyForcibly();
      waiting.values().forEach(pending -> pending.cancel(false));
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
