package dev.saltmill.service.bulk.jdbc;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.database.DriverMessages;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.mariadb.jdbc.util.constants.Capabilities;

/** Connects to MySQL or MariaDB through MariaDB's driver, which has no mode that prefers TLS. */
final class MySqlConnector {
  private static final Map<String, String> DEFAULTS =
      Map.of("useBulkStmts", "false", "tinyInt1isBit", "false", "socketTimeout", "30000");

  /** The driver's words for a greeting that offers no TLS. A failed handshake has others. */
  private static final String NOT_OFFERED = "ssl not enabled in the server";

  private MySqlConnector() {}

  static Connection connect(Login login) throws SQLException {
    MySqlUrl url = MySqlUrl.parse(login.url());
    var options = new HashMap<>(DEFAULTS);
    if (!url.byMySqlRules()) {
      return DriverManager.getConnection(url.forDriver(), login.with(options));
    }
    var tls = new MySqlTls(url.tls());
    options.putAll(tls.forDriver());
    if (tls.isAmbiguous()) {
      System.err.println(
          "Caution: useSSL=true encrypts, but does not check the server's name;"
              + " sslMode=VERIFY_IDENTITY would.");
    }
    try {
      return DriverManager.getConnection(url.forDriver(), login.with(options));
    } catch (IllegalArgumentException e) {
      // Java will not send a name such as my_db in the handshake.
      throw new CommandException(
          "cannot connect: %s; a host's name can have no underscore with TLS, so give its address or another name"
              .formatted(DriverMessages.safe(e)));
    } catch (SQLException e) {
      if (tls.mode() != MySqlTls.Mode.PREFERRED
          || !String.valueOf(e.getMessage()).contains(NOT_OFFERED)) {
        throw e;
      }
      options.put("sslMode", "disable");
      return inTheClear(DriverManager.getConnection(url.forDriver(), login.with(options)));
    }
  }

  private static Connection inTheClear(Connection connection) throws SQLException {
    // Of several hosts, another may have answered this time.
    if (connection
        .unwrap(org.mariadb.jdbc.Connection.class)
        .getContext()
        .hasServerCapability(Capabilities.SSL)) {
      connection.close();
      throw new SQLException("only some of the hosts offer TLS; name one, or give sslMode");
    }
    System.err.println(
        "Caution: the server offers no TLS, so hashes cross the network in the clear;"
            + " sslMode=REQUIRED would refuse that.");
    return connection;
  }
}
