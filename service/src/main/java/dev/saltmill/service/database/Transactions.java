package dev.saltmill.service.database;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.support.TransactionTemplate;

/** Writing SQL that means the same on SQLite and PostgreSQL. Its methods block. */
public record Transactions(JdbcClient jdbc, TransactionTemplate template, boolean isSqlite) {
  /** Joins the transaction in progress, if there is one. A commit is durable when it returns. */
  public <T> T run(Supplier<T> work) {
    try {
      return requireNonNull(template.execute(status -> work.get()));
    } catch (TransactionSystemException e) {
      // A rollback that failed too says less than what made it necessary.
      throw e.getApplicationException() instanceof RuntimeException first ? first : e;
    }
  }

  /**
   * Until the transaction ends, keeps out every other one that locks the same name, on any replica.
   * It must come before the transaction's first read.
   */
  public void lock(int kind, String name) {
    if (isSqlite) {
      // Any write, even of nothing, takes the whole database.
      jdbc.sql("DELETE FROM saltmill_throttles WHERE 1 = 0").update();
    } else {
      jdbc.sql("SELECT pg_advisory_xact_lock(?, ?)")
          .params(kind, name.hashCode())
          .query()
          .singleRow();
    }
  }

  /** Ends a query whose rows must not change before the transaction does. */
  public String forUpdate() {
    return isSqlite ? "" : " FOR UPDATE";
  }
}
