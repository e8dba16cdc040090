package dev.saltmill.service.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.slf4j.LoggerFactory;

/**
 * Short messages to every replica, through PostgreSQL's NOTIFY. One may be lost while a connection
 * is down, so they only make things happen sooner. SQLite has no replicas, and no signals.
 */
public final class ReplicaSignals implements AutoCloseable {
  private static final String CHANNEL = "saltmill";
  private static final int QUIET_MILLIS = 10_000;
  private static final int RECONNECT_MILLIS = 1000;

  private final StateDatabase database;
  private volatile boolean closed;

  public ReplicaSignals(StateDatabase database) {
    this.database = database;
  }

  /** Sends when the transaction in progress commits. */
  public void send(String message) {
    if (!database.transactions().isSqlite()) {
      database.jdbc().sql("SELECT pg_notify(?, ?)").params(CHANNEL, message).query().singleRow();
    }
  }

  /** Passes on every replica's messages, this one's too, on a thread of its own. */
  public void listen(Consumer<String> receiver) {
    if (!database.transactions().isSqlite()) {
      var thread = new Thread(() -> keepListening(receiver), "saltmill-signals");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void keepListening(Consumer<String> receiver) {
    try {
      while (!closed) {
        listenUntilFailure(receiver);
        Thread.sleep(RECONNECT_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void listenUntilFailure(Consumer<String> receiver) {
    try (Connection connection = database.connectApart();
        Statement statement = connection.createStatement()) {
      while (!closed) {
        // Saying it again changes nothing, but fails on a connection that has died in silence.
        statement.execute("LISTEN " + CHANNEL);
        for (PGNotification one :
            connection.unwrap(PGConnection.class).getNotifications(QUIET_MILLIS)) {
          receiver.accept(one.getParameter());
        }
      }
    } catch (SQLException e) {
      LoggerFactory.getLogger(ReplicaSignals.class).debug("No signals ({})", database.explain(e));
    }
  }

  @Override
  public void close() {
    closed = true;
  }
}
