package dev.saltmill.service.bulk.identify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.bulk.identify.Arguments.Origin;
import dev.saltmill.service.bulk.identify.Arguments.Value;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import javax.crypto.Mac;

/** PBKDF2, scrypt and Argon2id, for a string that holds their bare output. */
record KeyCandidates(Account account, Messages messages, Target target, Allowance allowance) {
  private static final List<Digest> PBKDF2_DIGESTS =
      List.of(Digest.SHA256, Digest.SHA512, Digest.SHA1);
  private static final List<Integer> SALT_LENGTHS = List.of(8, 12, 16, 20, 24, 32, 64);
  private static final Set<Integer> KEY_LENGTHS = Set.of(16, 20, 24, 32, 48, 64, 128, 256);
  private static final String SPRING_5_8 = "{pbkdf2@SpringSecurity_v5_8}";

  /** The defaults of common libraries and OWASP's advice, cheapest first. */
  static final List<String> LIGHT_COSTS =
      List.of(
          "scrypt(%s,%s,1024,8,1,%s)",
          "scrypt(%s,%s,4096,8,1,%s)",
          "argon2id(%s,%s,4096,3,1,%s)",
          "scrypt(%s,%s,16384,8,1,%s)",
          "argon2id(%s,%s,19456,2,1,%s)");

  static final List<String> HEAVY_COSTS =
      List.of(
          "scrypt(%s,%s,32768,8,1,%s)",
          "scrypt(%s,%s,16384,16,1,%s)",
          "argon2id(%s,%s,65536,1,4,%s)",
          "argon2id(%s,%s,65536,2,1,%s)",
          "scrypt(%s,%s,65536,8,1,%s)",
          "argon2id(%s,%s,65536,3,4,%s)",
          "scrypt(%s,%s,131072,8,1,%s)");

  /** With the password as it is, and the salt in a column or at the start of the string. */
  Stream<Arguments> pbkdf2(int iterations) {
    Term password = messages.password.plain();
    return Stream.concat(
        pbkdf2(Stream.of(password), iterations),
        SALT_LENGTHS.stream()
            .filter(salt -> KEY_LENGTHS.contains(target.bytes.length - salt))
            .flatMap(salt -> afterSalt(salt, iterations)));
  }

  /** With the password in another form, or beside a secret. */
  Stream<Arguments> pbkdf2OfOtherPasswords(int iterations) {
    Term password = messages.password.plain();
    return pbkdf2(
        Stream.concat(
            messages.secrets.stream()
                .map(Ingredient::plain)
                .flatMap(secret -> Stream.of(password.then(secret), secret.then(password))),
            messages.password.forms(1)),
        iterations);
  }

  Stream<Arguments> memoryHard(List<String> costs) {
    return costs.stream()
        .flatMap(
            recipe -> salts().map(salt -> recipe.formatted("$p", salt.text, target.bytes.length)))
        .flatMap(target::madeBy);
  }

  private Stream<Term> salts() {
    List<Term> salts = messages.columns.stream().flatMap(Ingredient::asSalt).toList();
    return Stream.of(
            salts.stream(),
            messages.secrets.stream().flatMap(Ingredient::asSalt),
            messages.secrets.stream()
                .map(Ingredient::plain)
                .flatMap(
                    secret ->
                        salts.stream()
                            .flatMap(salt -> Stream.of(salt.then(secret), secret.then(salt)))))
        .flatMap(terms -> terms);
  }

  private Stream<Arguments> pbkdf2(Stream<Term> passwords, int iterations) {
    var found = new ArrayList<String>();
    for (Term password : passwords.toList()) {
      for (Term salt : salts().toList()) {
        for (Digest digest : PBKDF2_DIGESTS) {
          count(digest, password.value, salt.value, target.bytes, iterations)
              .ifPresent(
                  count ->
                      found.add(
                          "pbkdf2_%s(%s,%s,%s,%s)"
                              .formatted(
                                  digest.id(),
                                  password.text,
                                  salt.text,
                                  count,
                                  target.bytes.length)));
        }
      }
    }
    return found.stream().flatMap(target::madeBy);
  }

  /** A salt and then the key is Spring's layout, whoever wrote it. */
  private Stream<Arguments> afterSalt(int saltBytes, int iterations) {
    byte[] key = Arrays.copyOfRange(target.bytes, saltBytes, target.bytes.length);
    Arguments layout =
        Arguments.of(target.label.equals(SPRING_5_8) ? "spring-pbkdf2-v5_8" : "spring-pbkdf2")
            .with("salt_bytes", Value.fixed(saltBytes))
            .with("hash_bits", Value.fixed(8 * key.length))
            .with("encoding", Value.fixed(target.inHex ? "hex" : "base64"));
    var secrets = new LinkedHashMap<>(Map.of(layout, ""));
    account
        .secrets()
        .forEach(
            (name, value) ->
                secrets.put(layout.with("secret", new Value(Origin.VARIABLE, name)), value));
    var found = new ArrayList<Arguments>();
    secrets.forEach(
        (arguments, secret) -> {
          var salt = new ByteArrayOutputStream();
          salt.write(target.bytes, 0, saltBytes);
          salt.writeBytes(secret.getBytes(UTF_8));
          for (Digest digest : PBKDF2_DIGESTS) {
            count(digest, messages.password.plain().value, salt.toByteArray(), key, iterations)
                .ifPresent(
                    count ->
                        found.add(
                            arguments
                                .with("algorithm", Value.fixed(digest.id()))
                                .with("iterations", Value.fixed(count))));
          }
        });
    return found.stream();
  }

  /** PBKDF2's first block is a running XOR, so one pass compares it at every iteration count. */
  private OptionalInt count(Digest digest, byte[] password, byte[] salt, byte[] key, int most) {
    if (!allowance.spend(3L * most * digest.work(0))) {
      return OptionalInt.empty();
    }
    Mac mac = digest.mac(password);
    mac.update(salt);
    byte[] last = {0, 0, 0, 1};
    byte[] block = new byte[Math.min(digest.bytes, key.length)];
    for (int count = 1; count <= most; count++) {
      last = mac.doFinal(last);
      for (int i = 0; i < block.length; i++) {
        block[i] ^= last[i];
      }
      if (Arrays.equals(block, 0, block.length, key, 0, block.length)) {
        return OptionalInt.of(count);
      }
    }
    return OptionalInt.empty();
  }
}
