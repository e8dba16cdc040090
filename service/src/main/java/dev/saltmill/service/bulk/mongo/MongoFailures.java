package dev.saltmill.service.bulk.mongo;

import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoServerException;
import com.mongodb.MongoWriteConcernException;
import com.mongodb.MongoWriteException;
import com.mongodb.connection.ClusterDescription;
import com.mongodb.connection.ServerDescription;
import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.database.DriverMessages;
import java.util.Objects;
import javax.net.ssl.SSLException;
import org.springframework.core.NestedExceptionUtils;

/** Says why the driver failed. Its own messages quote the URL's parts and documents' values. */
final class MongoFailures {
  private static final int UNAUTHORIZED = 13;

  private MongoFailures() {}

  static CommandException of(String doing, MongoException e, ClusterDescription cluster) {
    return new CommandException("cannot " + doing + ": " + reason(e, cluster));
  }

  private static String reason(MongoException e, ClusterDescription cluster) {
    if (e instanceof MongoSecurityException) {
      return "the server refused the login; check --user, SALTMILL_MONGODB_PASSWORD and the URL's"
          + " authSource";
    }
    if (e.getCode() == UNAUTHORIZED) {
      return "not authorized. Give a user that has the actions find and update on the collection;"
          + " an audit or a dry run needs no update.";
    }
    if (e instanceof MongoBulkWriteException bulk) {
      return bulk.getWriteErrors().isEmpty()
          ? unconfirmed()
          : refused(bulk.getWriteErrors().get(0).getCode());
    }
    if (e instanceof MongoWriteException) {
      return refused(e.getCode());
    }
    if (e instanceof MongoWriteConcernException) {
      return unconfirmed();
    }
    if (e instanceof MongoServerException) {
      return DriverMessages.safe(e).replaceFirst(" on server .*", "")
          + " (check --table, the fields' paths and any --where)";
    }
    // When no server can be chosen, the cause is kept with the servers' descriptions.
    Throwable cause =
        cluster.getServerDescriptions().stream()
            .map(ServerDescription::getException)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(e);
    if (cause.getCause() instanceof SSLException) {
      return "TLS failed (%s); check the server's certificate and the URL's TLS options"
          .formatted(DriverMessages.safe(cause.getCause()));
    }
    return ("no primary answered in time (%s). Check the URL's hosts, tls and replicaSet, and run"
            + " the same command again, if need be with a longer socketTimeoutMS or"
            + " serverSelectionTimeoutMS.")
        .formatted(NestedExceptionUtils.getMostSpecificCause(cause).getClass().getSimpleName());
  }

  private static String refused(int code) {
    return "the server refused a write with error %s; look for a validator or a unique index on the field, or a view"
        .formatted(code);
  }

  private static String unconfirmed() {
    return "a majority of the replica set did not confirm the writes; run the same command again"
        + " when it is well";
  }
}
