package dev.saltmill.internal.formats;

/** From version 5.3, Symfony digests a password that bcrypt would cut or stop reading. */
final class SymfonyBcrypt implements Dialect {
  private static final Dialect INSTANCE = new SymfonyBcrypt();
  private static final Dialect DIGEST =
      new PreHash(
          "base64-sha512",
          (password, setting) -> DigestAlgorithm.SHA512.create().digest(password),
          PreHash::base64);

  static final Format FORMAT =
      new NamedFormat(
          "symfony-bcrypt",
          new BcryptFormat()::recognizes,
          text -> BcryptFormat.read(text).via(INSTANCE),
          List.of(INSTANCE));

  private SymfonyBcrypt() {}

  @Override
  public String id() {
    return "symfony";
  }

  @Override
  public byte[] prepare(byte[] password, Setting setting) {
    boolean hasNul = IntStream.range(0, password.length).anyMatch(i -> password[i] == 0);
    return password.length > Bcrypt.KEY_BYTES || hasNul
        ? DIGEST.prepare(password, setting)
        : password.clone();
  }
}
