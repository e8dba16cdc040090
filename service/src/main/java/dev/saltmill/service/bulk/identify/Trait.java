package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.EnumSet;
import java.util.Set;

/** What a test password must have before a match says how the old system treated it. */
enum Trait {
  NON_ASCII("characters beyond ASCII, which may have been hashed as Latin-1", "\u00e9"),
  NORMAL_FORMS("characters that Unicode's normal forms change", "\u212b\ufb01"),
  QUOTES(
      "quotes, backslashes and HTML's special characters, which may have been escaped", "'\"\\&<"),
  END_SPACES("spaces at the ends, which may have been trimmed", " "),
  CASE("both capitals and small letters, since case may have been ignored", ""),
  LENGTH("over 72 bytes, which may have been cut or digested first", "");

  static final int BCRYPT_BYTES = 72;

  final String description;
  private final String sample;

  Trait(String description, String sample) {
    this.description = description;
    this.sample = sample;
  }

  static Set<Trait> missingFrom(String password) {
    Set<Trait> missing = EnumSet.allOf(Trait.class);
    missing.removeIf(trait -> trait.isIn(password));
    return missing;
  }

  /** A password with every trait but length, which under bcrypt would hide whatever follows it. */
  static String secondPassword() {
    return END_SPACES.sample
        + "Test"
        + NON_ASCII.sample
        + NORMAL_FORMS.sample
        + QUOTES.sample
        + "7"
        + END_SPACES.sample;
  }

  /** Whether trimming or PHP's addslashes would change it. */
  static boolean isChangedByForms(String password) {
    return !password.equals(password.trim())
        || password.chars().anyMatch(c -> "'\"\\\0".indexOf(c) >= 0);
  }

  private boolean isIn(String password) {
    return switch (this) {
      case NON_ASCII -> password.chars().anyMatch(c -> c > 127);
      case NORMAL_FORMS ->
          !Normalizer.isNormalized(password, Form.NFC)
              && !Normalizer.isNormalized(Normalizer.normalize(password, Form.NFC), Form.NFKC);
      case QUOTES -> sample.chars().allMatch(c -> password.indexOf(c) >= 0);
      case END_SPACES -> password.startsWith(sample) || password.endsWith(sample);
      case CASE ->
          password.chars().anyMatch(c -> c >= 'a' && c <= 'z')
              && password.chars().anyMatch(c -> c >= 'A' && c <= 'Z');
      case LENGTH -> password.getBytes(UTF_8).length > BCRYPT_BYTES;
    };
  }
}
