package dev.saltmill.service.assembly;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.error.SaltmillException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import reactor.netty.ChannelBindException;

/** Reports a failed start as cause and remedy, where Spring has no better words for it. */
// Spring's own analyzer calls nearly every failure to listen a port in use, and names no setting.
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class StartupFailure implements FailureAnalyzer {
  private static final String REMEDY =
      "Correct that and start again. docs/settings.md lists the settings.";

  @Override
  public @Nullable FailureAnalysis analyze(Throwable failure) {
    List<Throwable> chain = Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
    for (Throwable link : chain) {
      if (link instanceof BindException) {
        return null;
      }
      if (link instanceof ChannelBindException socket) {
        return new FailureAnalysis(
            "cannot listen on port %d of %s: %s"
                .formatted(socket.localPort(), socket.localHost(), cause.getMessage()),
            "Stop what holds the port, or change SERVER_PORT or MANAGEMENT_SERVER_PORT. A port"
                + " below 1024 needs privileges, and SERVER_ADDRESS must be one of this machine's.",
            cause);
      }
      if (thrownIn(link, "org.springframework.boot.ssl.")) {
        return new FailureAnalysis(
            "cannot load the TLS key or certificate: " + cause,
            "Check SERVER_SSL_KEY_STORE, SERVER_SSL_KEY_STORE_PASSWORD and any other SERVER_SSL"
                + " settings. See docs/callers.md.",
            cause);
      }
    }
    boolean ours =
        thrownIn(cause, "dev.saltmill.")
            && (cause instanceof SaltmillException || cause instanceof IllegalArgumentException);
    return ours
        ? new FailureAnalysis(requireNonNullElse(cause.getMessage(), ""), REMEDY, cause)
        : new FailureAnalysis(
            cause.toString(),
            REMEDY
                + " For a stack trace, add"
                + " --logging.level.org.springframework.boot.diagnostics=debug.",
            cause);
  }

  private static boolean thrownIn(Throwable failure, String packagePrefix) {
    StackTraceElement[] trace = failure.getStackTrace();
    return trace.length > 0 && trace[0].getClassName().startsWith(packagePrefix);
  }
}
