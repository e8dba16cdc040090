package dev.saltmill.service.database;

import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.sqlite.SQLiteException;

/** The failures of a database that pass, unlike a wrong password or a damaged schema. */
public enum DatabaseFault {
  FULL("the database's disk is full or failing; make room there"),
  LOCKED("another process keeps the database locked; let it finish"),
  SILENT("the database is not answering; check that it runs and can be reached, and its disk");

  private static final int SQLITE_BUSY = 5;
  private static final int SQLITE_IOERR = 10;
  private static final int SQLITE_FULL = 13;

  private final String advice;

  DatabaseFault(String advice) {
    this.advice = advice;
  }

  /** Cause and remedy. */
  public String advice() {
    return advice;
  }

  public static Optional<DatabaseFault> of(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .flatMap(cause -> cause instanceof SQLException e ? classify(e).stream() : Stream.empty())
        .findFirst();
  }

  private static Optional<DatabaseFault> classify(SQLException e) {
    if (e instanceof SQLiteException) {
      return switch (e.getErrorCode()) {
        case SQLITE_BUSY -> Optional.of(LOCKED);
        // A full disk gives an I/O error when it is the log's index that cannot grow.
        case SQLITE_FULL, SQLITE_IOERR -> Optional.of(FULL);
        default -> Optional.empty();
      };
    }
    String state = String.valueOf(e.getSQLState());
    if (state.equals("53100")) {
      return Optional.of(FULL);
    }
    // Connection failures other than a refused login, lack of resources, and a server that is
    // starting, stopping or out of time.
    return state.matches("(08(?!004)|53|57).*") ? Optional.of(SILENT) : Optional.empty();
  }
}
