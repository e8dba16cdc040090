package dev.saltmill;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.catalog.Served;
import dev.saltmill.internal.schemes.FlatPriced;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.scheme.Cost;
import dev.saltmill.scheme.Setting;
import java.util.Optional;

/** Prices layers for the engines that serve them, and holds them to the limits. */
record Pricing(Catalog catalog, Limits limits) {
  /** Stands in where there is no password to measure; a few old schemes slow down with length. */
  static final int ORDINARY_PASSWORD_BYTES = 16;

  private static final int WRAP_INPUT_BYTES = 64;

  /** A demand that is the same for every password, and the pricing whose limits it passed. */
  record Quote(Pricing by, Demand demand) {}

  /**
   * The demand of a verify.
   *
   * @throws SaltmillException if it is over a limit
   */
  Demand checked(Layers layers, int inputBytes, String what) {
    Demand demand = of(layers.base().setting(), inputBytes);
    for (Setting wrap : layers.wraps()) {
      demand = demand.then(ofWrap(wrap));
    }
    limits.check(demand, what);
    return demand;
  }

  /** The same where there is no password to measure. */
  Demand checked(Layers layers) {
    return checked(layers, ORDINARY_PASSWORD_BYTES, "the hash");
  }

  /**
   * Holds a hash that is being read to the limits, and quotes its demand if no password moves it.
   */
  Optional<Quote> quote(Layers layers) {
    Demand demand = checked(layers);
    return catalog.scheme(layers.base().setting().scheme()) instanceof FlatPriced
        ? Optional.of(new Quote(this, demand))
        : Optional.empty();
  }

  /** A hash may have been read under other limits or engines, and then its quote does not hold. */
  Demand ofVerify(StoredHash stored, int inputBytes) {
    return stored
        .quote()
        .filter(quote -> quote.by().equals(this))
        .map(Quote::demand)
        .orElseGet(() -> checked(stored.layers(), inputBytes, "the hash"));
  }

  Demand ofWrap(Setting wrap) {
    return of(wrap, WRAP_INPUT_BYTES);
  }

  private Demand of(Setting setting, int inputBytes) {
    Served served = catalog.serve(setting.scheme());
    Cost cost = served.scheme().price(setting, inputBytes);
    return served.engine().usesHeap()
        ? new Demand(cost, cost.memoryBytes(), 0, setting.scheme())
        : new Demand(cost, 0, cost.memoryBytes(), setting.scheme());
  }
}
