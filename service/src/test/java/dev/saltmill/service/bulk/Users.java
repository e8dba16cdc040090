package dev.saltmill.service.bulk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.Saltmill;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.pepper.PepperKeys;
import dev.saltmill.service.admission.Budget;
import dev.saltmill.service.bulk.csv.CsvFile;
import dev.saltmill.service.bulk.hashing.ParallelHasher;
import dev.saltmill.service.bulk.jdbc.JdbcTable;
import dev.saltmill.service.bulk.jdbc.Login;
import dev.saltmill.service.bulk.plan.Goal;
import dev.saltmill.service.bulk.plan.RowPlanner;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.bulk.rows.LiveTable;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.RowSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.spec.SecretKeySpec;

/** A table of users in a real file, with the ids 1, 2, 3 and so on. */
public enum Users {
  CSV {
    @Override
    public RowSource create(Path folder, String... hashes) throws IOException {
      var text = new StringBuilder("id,hash\n");
      for (int i = 0; i < hashes.length; i++) {
        text.append(i + 1).append(",\"").append(hashes[i]).append("\"\n");
      }
      return csv(Files.writeString(folder.resolve("users.csv"), text));
    }
  },
  SQLITE {
    @Override
    public RowSource create(Path folder, String... hashes) {
      return table(folder, hashes);
    }
  };

  public static final String PASSWORD = "password";

  /** What {@code htpasswd -s} makes of the password. */
  public static final String WEAK = "{SHA}W6ph5Mm5Pz8GgiULbPgzG37mj9g=";

  /** What {@code md5sum} makes of it. It cannot be read without a format. */
  public static final String BARE_MD5 = "5f4dcc3b5aa765d61d8327deb882cf99";

  public static final String LOCKED = "!";
  public static final Saltmill SALTMILL = Saltmill.create().withProfile("owasp");
  public static final ParallelHasher HASHER =
      new ParallelHasher(
          new Budget(2, 1 << 28, 1 << 28, Duration.ofSeconds(10), SALTMILL.demand()));

  private static final Columns COLUMNS = new Columns("hash", "id", null, Map.of());

  public abstract RowSource create(Path folder, String... hashes) throws IOException;

  public static RowSource csv(Path file) throws IOException {
    return new CsvFile(file, UTF_8, null, COLUMNS);
  }

  public static LiveTable table(Path folder, String... hashes) {
    sql(folder, "CREATE TABLE users (id INTEGER PRIMARY KEY, hash TEXT)");
    for (String hash : hashes) {
      sql(folder, "INSERT INTO users (hash) VALUES ('" + hash + "')");
    }
    return open(folder, "users");
  }

  public static LiveTable open(Path folder, String table) {
    return new JdbcTable(new Login(url(folder), null, null), table, COLUMNS);
  }

  /** Changes the database as the application would, on a connection of its own. */
  public static void sql(Path folder, String sql) {
    try (Connection connection = DriverManager.getConnection(url(folder) + "?synchronous=OFF");
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  public static List<String> hashesOf(RowSource source) {
    try (Stream<Row> rows = source.rows()) {
      return rows.map(Row::hash).toList();
    }
  }

  public static RowPlanner planner(Goal goal) {
    return new RowPlanner(SALTMILL, null, Map.of(), null, goal, false);
  }

  /** The library with one pepper key, which is active. */
  public static Saltmill peppered(Pepper.Mode mode) throws GeneralSecurityException, IOException {
    char[] password = "test".toCharArray();
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry("k1", new SecretKeySpec(new byte[32], "AES"), password, null);
    return Saltmill.builder()
        .pepper(new Pepper(new PepperKeys(store, password), "k1", mode))
        .build()
        .withProfile("owasp");
  }

  private static String url(Path folder) {
    return "jdbc:sqlite:" + folder.resolve("users.db");
  }
}
