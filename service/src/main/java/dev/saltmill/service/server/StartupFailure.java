package dev.saltmill.service.server;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.error.SaltmillException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.NestedExceptionUtils;

/** Reports a start that our own checks stopped as cause and remedy, without a stack trace. */
public final class StartupFailure implements FailureAnalyzer {
  @Override
  public @Nullable FailureAnalysis analyze(Throwable failure) {
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
    StackTraceElement[] trace = cause.getStackTrace();
    boolean ours = trace.length > 0 && trace[0].getClassName().startsWith("dev.saltmill.");
    return ours && (cause instanceof SaltmillException || cause instanceof IllegalArgumentException)
        ? new FailureAnalysis(
            requireNonNullElse(cause.getMessage(), ""),
            "Correct that and start again. docs/settings.md lists the settings.",
            cause)
        : null;
  }
}
