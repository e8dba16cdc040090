package dev.saltmill.service.bulk.mongo;

import static dev.saltmill.service.common.CommandException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.mongodb.connection.SslSettings;
import dev.saltmill.service.common.CommandException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/**
 * A URL's TLS options. Java's driver ignores those that name files, and any that it cannot read,
 * and would then connect in the clear.
 */
final class MongoTls {
  private static final String AUTHORITIES = "tlscafile";
  private static final String CLIENT = "tlscertificatekeyfile";
  private static final String CLIENT_PASSWORD = "tlscertificatekeyfilepassword";
  private static final Set<String> SWITCHES =
      Set.of("tls", "ssl", "tlsallowinvalidhostnames", "sslinvalidhostnameallowed");

  private final Map<String, String> options = new HashMap<>();

  MongoTls(String query) {
    for (String option : query.split("[&;]", -1)) {
      String[] halves = option.split("=", 2);
      String name = halves[0].toLowerCase(Locale.ROOT);
      if (!name.contains("tls") && !name.contains("ssl")) {
        continue;
      }
      String value =
          halves.length == 1 ? "" : URLDecoder.decode(halves[1].replace("+", "%2B"), UTF_8);
      require(
          SWITCHES.contains(name)
              ? value.matches("true|false")
              : Set.of(AUTHORITIES, CLIENT, CLIENT_PASSWORD).contains(name),
          "--mongodb has a TLS option that Saltmill cannot honour; it takes tls and"
              + " tlsAllowInvalidHostnames (true or false), tlsCAFile, tlsCertificateKeyFile and"
              + " tlsCertificateKeyFilePassword");
      require(options.put(name, value) == null, "--mongodb gives a TLS option twice; keep one");
    }
    require(
        !namesFiles()
            || !("false".equals(options.get("tls")) || "false".equals(options.get("ssl"))),
        "--mongodb names a certificate and turns TLS off; leave one of them out");
  }

  void applyTo(SslSettings.Builder settings) {
    if (!namesFiles()) {
      return;
    }
    try {
      PemSslStoreDetails client =
          PemSslStoreDetails.forCertificate(location(CLIENT))
              .withPrivateKey(location(CLIENT))
              .withPrivateKeyPassword(options.get(CLIENT_PASSWORD));
      var stores =
          new PemSslStoreBundle(client, PemSslStoreDetails.forCertificate(location(AUTHORITIES)));
      settings.enabled(true).context(SslBundle.of(stores).createSslContext());
    } catch (IllegalStateException | UncheckedIOException e) {
      throw new CommandException(
          "cannot read the tlsCAFile or tlsCertificateKeyFile of --mongodb as PEM; check their"
              + " paths, and the key's password");
    }
  }

  private boolean namesFiles() {
    return options.containsKey(AUTHORITIES) || options.containsKey(CLIENT);
  }

  private @Nullable String location(String option) {
    String path = options.get(option);
    return path == null ? null : Path.of(path).toAbsolutePath().toString();
  }
}
