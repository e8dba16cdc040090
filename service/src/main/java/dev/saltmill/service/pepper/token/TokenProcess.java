package dev.saltmill.service.pepper.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.saltmill.service.pepper.keystore.LoginRefused;
import dev.saltmill.service.pepper.token.TokenMessage.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.ProviderException;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The small JVM that loads a token's library, and answers {@link TokenMessage}s on standard input.
 *
 * <p>It is a process because nothing less can be started afresh. A PKCS#11 call cannot be
 * interrupted, and many libraries see a restarted token only after C_Finalize, which the JDK never
 * calls. A library that crashes takes only this process with it.
 */
final class TokenProcess {
  /** Each takes one of the token's sessions. */
  private static final int THREADS = 8;

  private volatile @Nullable TokenSession session;

  private TokenProcess() {}

  public static void main(String[] args) throws IOException {
    // A signal to the whole group must leave us to serve the server's last requests.
    Runtime.getRuntime().addShutdownHook(new Thread(new Semaphore(0)::acquireUninterruptibly));
    try {
      var process = new TokenProcess();
      Executor threads = Executors.newFixedThreadPool(THREADS);
      var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        TokenMessage.parse(line)
            .ifPresent(request -> threads.execute(() -> process.answer(request)));
      }
    } finally {
      // The input ends when the parent does, however that happens.
      Runtime.getRuntime().halt(0);
    }
  }

  private void answer(TokenMessage request) {
    TokenMessage reply;
    try {
      reply = new TokenMessage(request.number(), Kind.DONE, perform(request));
    } catch (RuntimeException e) {
      reply =
          new TokenMessage(request.number(), kindOf(e), List.of(TokenMessage.field(explain(e))));
    }
    try {
      reply.writeTo(System.out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Kind kindOf(RuntimeException failure) {
    if (failure instanceof LoginRefused refusal) {
      return refusal.isForGood() ? Kind.PIN_REFUSED : Kind.PIN_WITHHELD;
    }
    return Kind.FAILED;
  }

  private static String explain(RuntimeException failure) {
    return failure instanceof ProviderException
        ? "the token failed (" + TokenLogin.causeOf(failure) + "); check it and try again"
        : String.valueOf(failure.getMessage());
  }

  private List<byte[]> perform(TokenMessage request) {
    if (request.kind() == Kind.LOG_IN) {
      session =
          TokenLogin.open(
              Path.of(request.text(0)), request.text(1), Boolean.parseBoolean(request.text(2)));
      return List.of();
    }
    TokenSession token = requireNonNull(session);
    List<byte[]> fields = request.fields();
    String id = fields.isEmpty() ? "" : request.text(0);
    return switch (request.kind()) {
      case SEAL -> List.of(token.holderOf(id).seal(id, fields.get(1), fields.get(2)));
      case OPEN ->
          token
              .holderOf(id)
              .open(id, fields.get(1), Integer.parseInt(request.text(2)), fields.get(3))
              .stream()
              .toList();
      case TRY_KEYS ->
          token.tryKeys().entrySet().stream()
              .flatMap(key -> Stream.of(key.getKey(), key.getValue()))
              .map(TokenMessage::field)
              .toList();
      case LABELS -> token.labels().stream().map(TokenMessage::field).toList();
      default -> {
        change(token, request);
        yield List.of();
      }
    };
  }

  private static void change(TokenSession token, TokenMessage request) {
    switch (request.kind()) {
      case ADD -> token.add(request.text(0));
      case RELABEL -> token.relabel(request.text(0), request.text(1));
      case DESTROY -> token.destroy(request.text(0));
      default -> throw new IllegalStateException(request + " is no request");
    }
  }
}
