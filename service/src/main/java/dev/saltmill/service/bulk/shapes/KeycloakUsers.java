package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.common.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A realm's export, in which a password is one of a user's credentials. */
final class KeycloakUsers implements JsonUsers {
  static final String SECRET = "secretData";
  static final String COSTS = "credentialData";

  private static final String CREDENTIALS = "/credentials";
  private static final String PASSWORD = "password";

  private final PlainUsers paths;
  private final List<String> wanted;

  KeycloakUsers(Columns columns) {
    require(
        columns.hash().equals(SECRET),
        "the hash is the secretData of each user's password; leave out --column");
    this.paths = new PlainUsers(columns, "/users");
    this.wanted = Stream.concat(paths.wanted().stream(), Stream.of(CREDENTIALS)).toList();
  }

  @Override
  public Columns columns() {
    return paths.columns();
  }

  @Override
  public String list() {
    return paths.list();
  }

  @Override
  public Collection<String> wanted() {
    return wanted;
  }

  @Override
  public Optional<Accounts.Fields> fieldsOf(JsonRecord record, String place) {
    return Optional.of(new User(new JsonFields(record, paths::pointerOf), passwordsOf(record)));
  }

  @Override
  public String hashPointer(JsonRecord record) {
    return paths.hashPointer(record);
  }

  /**
   * The pointers of the credentials that are passwords, and not old passwords or second factors.
   */
  private static List<String> passwordsOf(JsonRecord record) {
    return Stream.iterate(0, index -> index + 1)
        .map(index -> CREDENTIALS + "/" + index)
        .takeWhile(record::has)
        .filter(at -> Columns.resembles(PASSWORD, typeOf(record, at).replace(".", "")))
        .toList();
  }

  private static String typeOf(JsonRecord record, String credential) {
    return record.value(credential + "/type").map(JsonRecord.Value::text).orElse("");
  }

  private record User(JsonFields own, List<String> passwords) implements Accounts.Fields {
    @Override
    public boolean has(String column) {
      return isOfPassword(column) ? !passwords.isEmpty() : own.has(column);
    }

    @Override
    public Optional<String> get(String column) {
      if (!isOfPassword(column)) {
        return own.get(column);
      }
      if (passwords.size() > 1) {
        throw new BadRow("it has several passwords, and an account has one; keep one");
      }
      if (!passwords.stream().allMatch(at -> typeOf(own.record(), at).equals(PASSWORD))) {
        throw new BadRow("its credential's type is misspelled; Keycloak's is exactly password");
      }
      return passwords.isEmpty()
          ? Optional.empty()
          : member(column).or(() -> Optional.of(fromOldLayout(column)));
    }

    /** Older releases wrote the parts as members of the credential. */
    private String fromOldLayout(String column) {
      return column.equals(SECRET)
          ? Json.MAPPER.writeValueAsString(
              Json.MAPPER
                  .createObjectNode()
                  .put("value", oldMember("hashedSaltedValue", column))
                  .put("salt", oldMember("salt", column)))
          : Json.MAPPER.writeValueAsString(
              Map.of(
                  "algorithm", oldMember("algorithm", column),
                  "hashIterations", oldMember("hashIterations", column)));
    }

    private String oldMember(String name, String column) {
      return member(name)
          .orElseThrow(
              () -> new BadRow("its password has no " + column + "; export with kc.sh export"));
    }

    private Optional<String> member(String name) {
      return own.record().text(passwords.get(0) + "/" + name, name);
    }

    private static boolean isOfPassword(String column) {
      return column.equals(SECRET) || column.equals(COSTS);
    }
  }
}
