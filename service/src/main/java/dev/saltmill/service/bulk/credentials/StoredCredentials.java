package dev.saltmill.service.bulk.credentials;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.bulk.jdbc.JdbcTable;
import dev.saltmill.service.bulk.jdbc.Login;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.database.SqliteLibrary;
import dev.saltmill.service.settings.DatabaseSettings;
import dev.saltmill.service.signin.credentials.CredentialStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Saltmill's own store as a source of rows. An id there is tenant/subject. */
public final class StoredCredentials {
  private StoredCredentials() {}

  public static LiveTable open(DatabaseSettings database) {
    Path file = database.sqliteFile();
    require(
        file == null || Files.exists(file),
        "there is no database at "
            + file
            + "; set SALTMILL_DATA_DIR or SPRING_DATASOURCE_URL as the server has them");
    if (file != null) {
      SqliteLibrary.load(file);
    }
    return new JdbcTable(
        new Login(database.url(), database.username(), database.password()),
        CredentialStore.TABLE,
        new Columns("hash", "id", null, Map.of()));
  }
}
