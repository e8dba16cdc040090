package dev.saltmill.service.bulk.jdbc;

import static java.util.Objects.requireNonNull;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.database.DriverMessages;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The JDBC drivers of the plug-in folder, which {@link DriverManager} would not hand out. */
public record PlugInDrivers(ClassLoader loader, Path folder) {
  private static final int PATIENCE_SECONDS = 30;

  Connection connect(Login login) throws SQLException {
    DriverManager.setLoginTimeout(PATIENCE_SECONDS);
    Connection connection =
        requireNonNull(driverFor(login.url()).connect(login.url(), login.with(Map.of())));
    // A hash is compared here and then written, and nothing may come between the two.
    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    try {
      if (connection.getNetworkTimeout() == 0) {
        connection.setNetworkTimeout(Runnable::run, PATIENCE_SECONDS * 1000);
      }
    } catch (SQLFeatureNotSupportedException ignored) {
      // JDBC makes this optional, and an embedded database has no network.
    }
    return connection;
  }

  private Driver driverFor(String url) throws SQLException {
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new CommandException(
          "a JDBC driver in %s cannot be loaded (%s); add the jars that it needs, or use a build for this Java"
              .formatted(folder, DriverMessages.safe(e)));
    }
    throw new CommandException(
        "no JDBC driver takes this %s URL; put the driver's jar in %s, or in the folder that SALTMILL_PLUGINS_DIR names"
            .formatted(url.replaceFirst("(?s)(jdbc:[\\w-]*).*", "$1:"), folder.toAbsolutePath()));
  }
}
