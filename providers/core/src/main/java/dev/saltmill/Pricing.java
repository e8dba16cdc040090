package dev.saltmill;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.internal.catalog.Catalog;
import dev.saltmill.internal.catalog.RecipeValue;
import dev.saltmill.internal.catalog.Served;
import dev.saltmill.internal.recipe.Price;
import dev.saltmill.internal.schemes.FlatPriced;
import dev.saltmill.internal.stored.Base;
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
  Demand checked(Layers layers, Password password) {
    return checked(layers, password.lend(bytes -> of(layers.base(), bytes)), "the hash");
  }

  /** The same for any password of this length. */
  Demand checked(Layers layers, int passwordBytes, String what) {
    Base base = layers.base();
    return checked(
        layers,
        base.recipe().isPresent()
            ? of(base, "p".repeat(passwordBytes).getBytes(US_ASCII))
            : of(base.setting(), passwordBytes),
        what);
  }

  private Demand checked(Layers layers, Demand ofBase, String what) {
    Demand demand = ofBase;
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
    return layers.base().recipe().isEmpty()
            && catalog.scheme(layers.base().setting().scheme()) instanceof FlatPriced
        ? Optional.of(new Quote(this, demand))
        : Optional.empty();
  }

  /** A hash may have been read under other limits or engines, and then its quote does not hold. */
  Demand ofVerify(StoredHash stored, Layers layers, Password password) {
    return stored
        .quote()
        .filter(quote -> quote.by().equals(this))
        .map(Quote::demand)
        .orElseGet(() -> checked(layers, password));
  }

  Demand ofWrap(Setting wrap) {
    return of(wrap, WRAP_INPUT_BYTES);
  }

  private Demand of(Base base, byte[] password) {
    return base.recipePrice(password)
        .map(price -> of(price).then(of(base.setting(), price.resultBytes())))
        .orElseGet(() -> of(base.setting(), base.inputBytes(password)));
  }

  private Demand of(Price recipe) {
    return recipe.runs().stream()
        .map(run -> of(run.setting(), run.inputBytes(), run.times()))
        .reduce(new Demand(recipe.light(), 0, 0, RecipeValue.ID), Demand::then);
  }

  private Demand of(Setting setting, int inputBytes) {
    return of(setting, inputBytes, 1);
  }

  private Demand of(Setting setting, int inputBytes, int times) {
    Served served = catalog.serve(setting.scheme());
    Cost once = served.scheme().price(setting, inputBytes);
    Cost cost = Cost.of((double) once.memoryBytes(), (double) once.work() * times);
    return served.engine().usesHeap()
        ? new Demand(cost, cost.memoryBytes(), 0, setting.scheme())
        : new Demand(cost, 0, cost.memoryBytes(), setting.scheme());
  }
}
