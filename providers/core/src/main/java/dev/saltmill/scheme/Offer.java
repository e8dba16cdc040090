package dev.saltmill.scheme;

/** What a provider's {@value SchemeProvider#SERVICE_TYPE} service returns. */
public record Offer(Scheme scheme, Engine engine) {}
