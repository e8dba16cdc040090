package dev.saltmill.internal.recipe;

/** The values of $s, $s2 and $k. One that a recipe does not use is empty. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Ingredients(byte[] salt, byte[] salt2, byte[] secret) {
  static final Ingredients NONE = new Ingredients(new byte[0], new byte[0], new byte[0]);

  @Override
  public String toString() {
    return "Ingredients[hidden]";
  }
}
