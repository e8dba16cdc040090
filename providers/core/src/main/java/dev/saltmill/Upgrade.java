package dev.saltmill;

/** The result of an upgrade: the hash to store, and whether it differs from the one given. */
public record Upgrade(String hash, boolean changed) {
  @Override
  public String toString() {
    return "Upgrade[changed=" + changed + "]";
  }
}
