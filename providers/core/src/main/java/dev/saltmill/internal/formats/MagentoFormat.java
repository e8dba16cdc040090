package dev.saltmill.internal.formats;

/** Magento's {@code digest:salt:version[:version...]}, and Magento 1's, which has no version. */
final class MagentoFormat implements Format, Claiming {
  private static final Pattern SHAPE = Pattern.compile("([^:]*)(?::([^:]*)(?::(.*))?)?");
  private static final Pattern VERSION = Pattern.compile("[012]|3_([0-9]+)_([0-9]+)_([0-9]+)");
  private static final int MAX_STEPS = 8;

  /** The migration tool puts a version after Magento 1's bcrypt strings too. */
  private static final Pattern BCRYPT = Pattern.compile("(\\$2[aby]\\$[^:]*):[01]");

  private static final Map<Integer, DigestAlgorithm> UNVERSIONED =
      Map.of(16, DigestAlgorithm.MD5, 32, DigestAlgorithm.SHA256, 64, DigestAlgorithm.SHA512);

  @Override
  public String id() {
    return "magento";
  }

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public boolean claims(String text, FormatOptions options) {
    return BCRYPT.matcher(text).matches();
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Matcher bcrypt = BCRYPT.matcher(text);
    if (bcrypt.matches()) {
      return BcryptFormat.read(bcrypt.group(1));
    }
    Matcher parts = Syntax.match(SHAPE, text, "digest:salt:version");
    byte[] digest = Syntax.hex(parts.group(1), "the digest");
    byte[] salt = parts.group(2) == null ? new byte[0] : parts.group(2).getBytes(UTF_8);
    if (parts.group(3) == null) {
      return unversioned(digest, salt);
    }
    Parameters chain = chainOf(parts.group(3).split(":", -1));
    List<Setting> steps = MagentoChain.steps(chain, salt);
    Readings.sized(digest, steps.getLast().outputBytes());
    return steps.size() == 1
        ? new Reading(steps.getFirst(), null, digest)
        : Reading.of(MagentoChain.ID, chain, salt, digest);
  }

  private static Reading unversioned(byte[] digest, byte[] salt) {
    DigestAlgorithm algorithm = UNVERSIONED.get(digest.length);
    // With no colon, a longer string would be what a column left of a later hash.
    if (algorithm == null || (salt.length == 0 && algorithm != DigestAlgorithm.MD5)) {
      throw SaltmillException.malformed("it has no version, and is not a hash of Magento 1");
    }
    return Readings.digest(algorithm, true, 1, salt, digest);
  }

  private static Parameters chainOf(String[] versions) {
    if (versions.length > MAX_STEPS) {
      throw SaltmillException.malformed("it has more than " + MAX_STEPS + " versions");
    }
    long steps = 0;
    var costs = new ArrayList<Parameters>();
    for (String version : versions) {
      Matcher parts = Syntax.match(VERSION, version, "0, 1, 2 or 3_length_passes_bytes in a version");
      steps = 10 * steps + (version.charAt(0) - '0' + 1);
      if (parts.group(1) != null) {
        costs.add(
            Parameters.of("m", Syntax.number(parts.group(3), "the memory") / 1024)
                .and("t", Syntax.number(parts.group(2), "the number of passes"))
                .and("bytes", Syntax.number(parts.group(1), "the length")));
      }
    }
    if (costs.stream().distinct().count() > 1) {
      throw SaltmillException.malformed("it has version 3 twice, with different costs");
    }
    return (costs.isEmpty() ? MagentoChain.USUAL : costs.getFirst()).and("steps", steps);
  }
}
