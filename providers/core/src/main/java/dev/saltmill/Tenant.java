package dev.saltmill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.error.Reason;
import dev.saltmill.error.SaltmillException;

/**
 * One of several applications that share pepper keys, and whose accounts may have the same ids.
 *
 * <pre>{@code
 * Saltmill shop = new Tenant("shop", true).view(saltmill);
 * String hash = shop.withContext("42").hash(password);
 * }</pre>
 *
 * @param name never changes: hashes that are bound to it open under no other
 * @param binds whether peppered hashes that have a context get bound to this tenant too. Either
 *     way, those that are bound to it are read and stay so.
 */
public record Tenant(String name, boolean binds) {
  /**
   * Checks the name.
   *
   * @throws SaltmillException if it is empty or not well-formed text
   */
  public Tenant {
    if (name.isEmpty() || !UTF_8.newEncoder().canEncode(name)) {
      throw new SaltmillException(
          Reason.INVALID_CONTEXT, "the tenant is empty or not well-formed text; give its name");
    }
  }

  /** A view for this tenant, as is every view that is made from it. Cheap to make. */
  public Saltmill view(Saltmill saltmill) {
    return saltmill.withTenant(this);
  }
}
