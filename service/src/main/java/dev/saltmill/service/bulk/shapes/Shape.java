package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.bulk.csv.Backslashes;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.ExportFile;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A kind of export file, and what it says of where the ids, hashes and salts lie. */
public enum Shape {
  CSV(null, null),
  JSON(null, null),
  AUTH0("passwordHash", "_id"),
  FIREBASE("passwordHash", "localId"),
  KEYCLOAK(KeycloakUsers.SECRET, "id"),
  DJANGO("password", "pk"),
  LDIF("userPassword", "uid"),
  HTPASSWD("hash", "user"),
  SHADOW("hash", "user"),
  COPY(null, null);

  private static final List<String> FIREBASE_OPTIONS =
      List.of("signer_key", "salt_separator", "rounds", "mem_cost");

  private final @Nullable String hashColumn;
  private final @Nullable String idColumn;

  Shape(@Nullable String hashColumn, @Nullable String idColumn) {
    this.hashColumn = hashColumn;
    this.idColumn = idColumn;
  }

  /** Nothing if the operator must name it. */
  public Optional<String> hashColumn() {
    return Optional.ofNullable(hashColumn);
  }

  public Optional<String> idColumn() {
    return Optional.ofNullable(idColumn);
  }

  /** The format of its hashes, where they do not describe themselves. */
  public Optional<String> format() {
    return switch (this) {
      case FIREBASE -> Optional.of("firebase-scrypt");
      // Each of Keycloak's formats reads them all.
      case KEYCLOAK -> Optional.of("keycloak-pbkdf2-sha256");
      default -> Optional.empty();
    };
  }

  /** Stops if the hashes need format options that are neither in the file nor among these. */
  public void requireOptions(Set<String> given) {
    List<String> missing = FIREBASE_OPTIONS.stream().filter(name -> !given.contains(name)).toList();
    require(
        this != FIREBASE || missing.isEmpty(),
        "Firebase's hashes need the format options "
            + String.join(", ", missing)
            + "; its console shows them under Authentication, Users, Password hash parameters");
  }

  /**
   * Opens a file of this shape.
   *
   * @param backslashes for CSV
   * @param model for Django, the one whose objects are the users
   */
  public ExportFile open(
      Path path,
      Charset charset,
      Columns columns,
      @Nullable Backslashes backslashes,
      @Nullable String model)
      throws IOException {
    require(
        backslashes == null || this == CSV || (this == COPY && backslashes == Backslashes.ESCAPES),
        "the shape settles what a backslash is; leave out --backslashes");
    require(model == null || this == DJANGO, "--model is for --from django; leave it out");
    ExportFile.requirePlain(path);
    return switch (this) {
      case CSV -> new CsvFile(path, charset, backslashes, columns);
      case COPY -> CsvFile.copy(path, charset, columns);
      case JSON, AUTH0 -> json(path, charset, () -> new PlainUsers(columns, ""));
      case DJANGO -> json(path, charset, () -> new DjangoUsers(columns, model));
      case KEYCLOAK ->
          new HashList(
              json(path, charset, () -> new KeycloakUsers(with(columns, KeycloakUsers.COSTS))));
      case FIREBASE -> new HashList(firebase(path, charset, with(columns, "salt")));
      case LDIF -> new ShapedFile(path, charset, text -> new LdifReader(text, columns));
      case HTPASSWD, SHADOW ->
          new ShapedFile(path, charset, text -> new ColonReader(text, columns, this == SHADOW));
    };
  }

  /** Adds the ids, which a list of hashes always needs, and an option from a column of its name. */
  private Columns with(Columns columns, String option) {
    var options = new HashMap<>(columns.options());
    options.putIfAbsent(option, option);
    return new Columns(
        columns.hash(), columns.id() == null ? idColumn : columns.id(), columns.context(), options);
  }

  private static ExportFile json(Path path, Charset charset, Supplier<JsonUsers> users) {
    return new ShapedFile(path, charset, text -> new JsonReader(text, users.get()));
  }

  private static ExportFile firebase(Path path, Charset charset, Columns columns)
      throws IOException {
    int first;
    try (Reader text = Files.newBufferedReader(path, charset)) {
      do {
        first = text.read();
      } while (first == Lines.BYTE_ORDER_MARK || Character.isWhitespace(first));
    }
    // No line of its CSV starts as JSON or a comment in it does.
    return first == '{' || first == '[' || first == '/'
        ? json(path, charset, () -> new PlainUsers(columns, "/users"))
        : new ShapedFile(path, charset, text -> new FirebaseCsvReader(text, columns));
  }
}
