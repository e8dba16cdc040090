package dev.saltmill.internal.catalog;

import dev.saltmill.scheme.Engine;
import dev.saltmill.scheme.Scheme;
import java.util.List;

/**
 * A scheme and the engine that serves it.
 *
 * @param passedOver why each provider earlier in the order does not serve it
 */
public record Served(Scheme scheme, Engine engine, String provider, List<String> passedOver) {}
