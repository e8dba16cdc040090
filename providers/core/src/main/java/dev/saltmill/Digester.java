package dev.saltmill;

import dev.saltmill.internal.stored.Base;
import dev.saltmill.internal.stored.Layers;
import dev.saltmill.scheme.Input;
import dev.saltmill.scheme.Scheme;

/** Prices and runs a password through a hash's layers, and tells what its scheme would overlook. */
record Digester(Pricing pricing, Secrets secrets) {
  /** The digest for a new hash. */
  Job<byte[]> digest(Password password, Layers layers) {
    pricing.limits().check(password);
    return job(password, layers, pricing.checked(layers, password));
  }

  /** The digest to compare with a stored hash's, whose layers have been given their secret. */
  Job<byte[]> digest(Password password, StoredHash stored, Layers layers) {
    pricing.limits().check(password);
    return job(password, layers, pricing.ofVerify(stored, layers, password));
  }

  private Job<byte[]> job(Password password, Layers layers, Demand demand) {
    byte[] secret = secrets.of(layers.base().setting());
    return new Job<>(
        demand,
        spareCores ->
            password.lend(
                bytes -> layers.digest(new Input(bytes, secret, spareCores), pricing.catalog())));
  }

  /** Whether the scheme would ignore the end of this password. A recipe says that for itself. */
  boolean truncates(Password password, Base base) {
    return base.recipe().isEmpty() && schemeOf(base).truncates(password.lend(base::inputBytes));
  }

  /** Whether the scheme would ignore NULs at the end of this password. */
  boolean padsWithNuls(Password password, Base base) {
    return schemeOf(base).padsWithNuls(base.setting(), password.lend(base::inputBytes));
  }

  private Scheme schemeOf(Base base) {
    return pricing.catalog().scheme(base.setting().scheme());
  }
}
