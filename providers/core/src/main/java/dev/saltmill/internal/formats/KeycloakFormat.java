package dev.saltmill.internal.formats;

import static java.util.Objects.requireNonNullElse;

import dev.saltmill.error.SaltmillException;
import dev.saltmill.format.Format;
import dev.saltmill.format.FormatOptions;
import dev.saltmill.format.Reading;
import dev.saltmill.format.Syntax;
import dev.saltmill.internal.schemes.Pbkdf2;
import dev.saltmill.scheme.Parameters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keycloak: the hash is the {@code secretData} JSON, and the option credentialData the other JSON.
 * That names the algorithm, so each of the formats reads all of them and a realm may mix them.
 */
record KeycloakFormat(String id) implements Format {
  static final List<Format> ALL =
      Stream.of("pbkdf2-sha1", "pbkdf2-sha256", "pbkdf2-sha512", "argon2")
          .<Format>map(name -> new KeycloakFormat("keycloak-" + name))
          .toList();

  private static final String OPTION = "credentialData";
  private static final Pattern OBJECT = Pattern.compile("\\s*\\{.*\\}\\s*", Pattern.DOTALL);

  /** Keycloak's values are plain words, numbers and Base64, alone or as a list of one. */
  private static final Pattern MEMBER =
      Pattern.compile("\"(\\w+)\"\\s*:\\s*(?:\\[\\s*)?(?:\"([^\"]*)\"|([0-9]+)(?=\\s*[,}\\]]))");

  private static final Map<String, Long> VERSIONS = Map.of("1.0", 16L, "1.3", 19L);

  private record Costs(String scheme, Parameters parameters, OptionalLong keyBytes) {}

  @Override
  public boolean recognizes(String text) {
    return false;
  }

  @Override
  public Set<String> options() {
    return Set.of(OPTION);
  }

  @Override
  public Reading read(String text, FormatOptions options) {
    Costs costs = options.get(OPTION, KeycloakFormat::costs);
    Map<String, String> secret = members(text);
    byte[] key = Syntax.base64(member(secret, "value"), "the value");
    if (costs.keyBytes().orElse(key.length) != key.length) {
      throw SaltmillException.malformed(
          "the value does not have the hashLength that credentialData gives");
    }
    return Reading.of(
        costs.scheme(), costs.parameters(), Syntax.base64(member(secret, "salt"), "the salt"), key);
  }

  @Override
  public String idOf(String text, Reading reading) {
    String scheme = reading.setting().scheme();
    return "keycloak-" + (scheme.startsWith("argon2") ? "argon2" : scheme);
  }

  private static Costs costs(String json) {
    Map<String, String> data = members(json);
    long iterations = number(data, "hashIterations");
    String algorithm = member(data, "algorithm");
    if (algorithm.matches("pbkdf2(-sha256|-sha512)?")) {
      return new Costs(
          algorithm.equals("pbkdf2") ? Pbkdf2.SHA1.id() : algorithm,
          Parameters.of("i", iterations),
          OptionalLong.empty());
    }
    Long version = VERSIONS.get(data.getOrDefault("version", ""));
    if (!algorithm.equals("argon2") || version == null || !member(data, "type").matches("id|i|d")) {
      throw SaltmillException.malformed(
          "the algorithm is neither PBKDF2 nor a known type and version of Argon2");
    }
    Parameters parameters =
        Parameters.of("v", version)
            .and("m", number(data, "memory"))
            .and("t", iterations)
            .and("p", number(data, "parallelism"));
    return new Costs(
        "argon2" + member(data, "type"), parameters, OptionalLong.of(number(data, "hashLength")));
  }

  private static Map<String, String> members(String json) {
    Syntax.match(OBJECT, json, "of a JSON object");
    var members = new HashMap<String, String>();
    for (Matcher member = MEMBER.matcher(json); member.find(); ) {
      // Some JSON writers escape Base64's / and =.
      String value =
          requireNonNullElse(member.group(2), member.group(3))
              .replace("\\/", "/")
              .replaceAll("(?i)\\\\u003d", "=");
      if (members.put(member.group(1), value) != null) {
        throw SaltmillException.malformed("a member of the JSON appears twice");
      }
    }
    return members;
  }

  private static String member(Map<String, String> members, String name) {
    String value = members.get(name);
    if (value == null) {
      throw SaltmillException.malformed("the JSON has no " + name);
    }
    return value;
  }

  private static long number(Map<String, String> members, String name) {
    return Syntax.number(member(members, name), name);
  }
}
