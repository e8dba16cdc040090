package dev.saltmill.service.bulk.mongo;

import static dev.saltmill.service.common.CommandException.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoConfigurationException;
import com.mongodb.ReadPreference;
import com.mongodb.WriteConcern;
import dev.saltmill.service.common.CommandException;
import java.net.URLEncoder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to reach a MongoDB database. The URL may hold a password, so no part of it is shown. */
public final class MongoUrl {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<scheme>mongodb(?:\\+srv)?://)(?:(?<user>[^:@/]+)(?::(?<password>[^@/]*))?@)?"
              + "(?<rest>[^@/?]+/[^@/?]+(?:\\?(?<query>.*))?)");
  private static final String SHAPE =
      "--mongodb must look like mongodb://user@host:27017/database?option=value, with valid"
          + " options, and with any of @ : / ? % in a password percent-encoded";

  private final ConnectionString parsed;
  private final MongoTls tls;

  /** The user and the password are used where the URL has none. */
  public MongoUrl(String url, @Nullable String user, @Nullable String password) {
    Matcher parts = PARTS.matcher(url);
    require(parts.matches(), SHAPE);
    String name = either(parts.group("user"), user);
    String secret = either(parts.group("password"), password);
    String login = name == null ? "" : name + (secret == null ? "" : ":" + secret) + "@";
    try {
      this.tls = new MongoTls(parts.group("query") == null ? "" : parts.group("query"));
      this.parsed = new ConnectionString(parts.group("scheme") + login + parts.group("rest"));
    } catch (IllegalArgumentException e) {
      // The driver quotes what it could not read, which may be a piece of the password.
      throw new CommandException(
          SHAPE + ". A user needs a password, in SALTMILL_MONGODB_PASSWORD or the URL.");
    } catch (MongoConfigurationException e) {
      throw new CommandException("cannot look up the DNS records of --mongodb; check its host");
    }
  }

  String database() {
    return requireNonNull(parsed.getDatabase());
  }

  /**
   * Whatever the URL says, a write must survive a crash or an election, and a count must not come
   * from a secondary that lags. By itself, the driver would never give up on a silent server.
   */
  MongoClientSettings settings() {
    return MongoClientSettings.builder()
        .applicationName("saltmill")
        .applyToSocketSettings(socket -> socket.readTimeout(30, SECONDS))
        .applyConnectionString(parsed)
        .applyToSslSettings(tls::applyTo)
        // An application's URL may ask for Snappy or Zstandard, which are not in the jar.
        .compressorList(List.of())
        .readPreference(ReadPreference.primary())
        .writeConcern(WriteConcern.MAJORITY.withJournal(true).withWTimeout(25, SECONDS))
        .build();
  }

  private static @Nullable String either(@Nullable String inUrl, @Nullable String given) {
    return inUrl != null || given == null
        ? inUrl
        : URLEncoder.encode(given, UTF_8).replace("+", "%20");
  }
}
