package dev.saltmill.service.bulk.jdbc;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.common.CommandException;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says the TLS options of MySQL's driver in the words of MariaDB's, or refuses them. */
final class MySqlTls {
  /** MySQL's modes, weakest first. */
  enum Mode {
    DISABLED("disable"),
    PREFERRED("trust"),
    REQUIRED("trust"),
    VERIFY_CA("verify-ca"),
    VERIFY_IDENTITY("verify-full");

    private final String forDriver;

    Mode(String forDriver) {
      this.forDriver = forDriver;
    }

    boolean isAtLeast(Mode other) {
      return compareTo(other) >= 0;
    }
  }

  /** Options that MariaDB's driver is given as they are. */
  private static final List<String> PASSED =
      List.of(
          "keyStore",
          "keyStorePassword",
          "keyStoreType",
          "keyPassword",
          "serverSslCert",
          "enabledSslCipherSuites",
          "tlsSocketType");

  private static final List<String> INTERPRETED =
      List.of(
          "sslMode",
          "useSSL",
          "requireSSL",
          "verifyServerCertificate",
          "trustServerCertificate",
          "disableSslHostnameVerification",
          "trustStore",
          "trustStorePassword",
          "trustStoreType",
          "fallbackToSystemTrustStore",
          "fallbackToSystemKeyStore",
          "tlsVersions",
          "fipsCompliantJsse");

  /** From lower case. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "clientcertificatekeystoreurl", "keyStore",
          "clientcertificatekeystorepassword", "keyStorePassword",
          "clientcertificatekeystoretype", "keyStoreType",
          "trustcertificatekeystoreurl", "trustStore",
          "trustcertificatekeystorepassword", "trustStorePassword",
          "trustcertificatekeystoretype", "trustStoreType",
          "tlsciphersuites", "enabledSslCipherSuites",
          "enabledtlsprotocols", "tlsVersions",
          "enabledsslprotocolsuites", "tlsVersions");

  private static final List<String> VERSIONS = List.of("TLSv1.2", "TLSv1.3");

  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  MySqlTls(List<Map.Entry<String, String>> given) {
    for (Map.Entry<String, String> option : given) {
      String name =
          SYNONYMS.getOrDefault(option.getKey().toLowerCase(Locale.ROOT), option.getKey());
      // Only a name's letters are shown: after a slip such as a colon, a password may follow.
      String shown = option.getKey().replaceFirst("(?s)[^\\w.;-].*", "");
      require(
          Stream.concat(PASSED.stream(), INTERPRETED.stream()).anyMatch(name::equalsIgnoreCase),
          "--jdbc has the TLS option %s, which Saltmill cannot honour; docs/databases.md lists those that it can"
              .formatted(shown));
      String earlier = options.put(name, option.getValue());
      require(
          earlier == null || earlier.equals(option.getValue()),
          "--jdbc gives " + shown + " two values; leave one out");
    }
    require(
        !is("fipsCompliantJsse", true),
        "Saltmill cannot honour fipsCompliantJsse; put sslMode=VERIFY_CA or VERIFY_IDENTITY in"
            + " --jdbc instead");
  }

  /** Where MySQL's driver would let one option cancel a stricter one, this refuses. */
  Mode mode() {
    Mode demanded = Mode.DISABLED;
    if (is("verifyServerCertificate", true)) {
      demanded = Mode.VERIFY_CA;
    } else if (is("requireSSL", true)) {
      demanded = Mode.REQUIRED;
    } else if (is("useSSL", true)) {
      demanded = Mode.PREFERRED;
    }
    Mode mode;
    if (options.containsKey("sslMode")) {
      mode = named(options.getOrDefault("sslMode", ""));
    } else if (is("useSSL", false)) {
      mode = Mode.DISABLED;
    } else {
      mode = implied().isAtLeast(demanded) ? implied() : demanded;
    }
    require(
        mode.isAtLeast(demanded),
        "the TLS options of --jdbc contradict each other; give sslMode, and leave out useSSL,"
            + " requireSSL and verifyServerCertificate");
    return mode;
  }

  /** MariaDB's driver takes useSSL=true to check the server's name, and MySQL's does not. */
  boolean isAmbiguous() {
    return is("useSSL", true)
        && !options.containsKey("sslMode")
        && mode() != Mode.VERIFY_IDENTITY
        && !waivesChecks()
        && !is("disableSslHostnameVerification", true);
  }

  Map<String, String> forDriver() {
    var result = new HashMap<String, String>();
    result.put("sslMode", mode().forDriver);
    PASSED.forEach(name -> value(name).ifPresent(value -> result.put(name, value)));
    result.put("fallbackToSystemKeyStore", String.valueOf(!is("fallbackToSystemKeyStore", false)));
    if (options.containsKey("tlsVersions")) {
      result.put("enabledSslProtocolSuites", versions());
    }
    if (mode().isAtLeast(Mode.VERIFY_CA) && needsAuthorities()) {
      result.put("serverSslCert", authorities());
    }
    return result;
  }

  /**
   * Given a trust store, MariaDB's driver also accepts an unknown certificate from a server that
   * knows the password. Given PEM, it does not. Its own spelling of a mode may count on that proof.
   */
  private boolean needsAuthorities() {
    boolean mariaDbSpelling = options.getOrDefault("sslMode", "").contains("-");
    return value("trustStore").isPresent()
        || (value("serverSslCert").isEmpty()
            && (!mariaDbSpelling || is("fallbackToSystemTrustStore", false)));
  }

  private String authorities() {
    Optional<String> store = value("trustStore");
    if (store.isPresent()) {
      return CertificateAuthorities.in(
          store.get(),
          value("trustStoreType").orElse(KeyStore.getDefaultType()),
          value("trustStorePassword").orElse(null));
    }
    require(
        !is("fallbackToSystemTrustStore", false),
        "--jdbc has fallbackToSystemTrustStore=false, so it needs trustCertificateKeyStoreUrl");
    return CertificateAuthorities.ofSystem();
  }

  /** Whoever names an authority means the server to be checked against it. */
  private Mode implied() {
    boolean on = is("useSSL", true);
    if (!waivesChecks()) {
      if (on && is("disableSslHostnameVerification", true)) {
        return Mode.VERIFY_CA;
      }
      if (value("serverSslCert").isPresent()) {
        return on ? Mode.VERIFY_IDENTITY : Mode.VERIFY_CA;
      }
      if (value("trustStore").isPresent()) {
        return Mode.VERIFY_CA;
      }
    }
    return on ? Mode.REQUIRED : Mode.PREFERRED;
  }

  private boolean waivesChecks() {
    return is("verifyServerCertificate", false) || is("trustServerCertificate", true);
  }

  private static Mode named(String text) {
    return switch (text.toUpperCase(Locale.ROOT).replace('-', '_')) {
      case "DISABLED", "DISABLE", "FALSE", "0" -> Mode.DISABLED;
      case "PREFERRED" -> Mode.PREFERRED;
      case "REQUIRED", "TRUST" -> Mode.REQUIRED;
      case "VERIFY_CA" -> Mode.VERIFY_CA;
      case "VERIFY_IDENTITY", "VERIFY_FULL", "TRUE", "1" -> Mode.VERIFY_IDENTITY;
      default ->
          throw new CommandException(
              "sslMode in --jdbc must be one of " + Arrays.toString(Mode.values()));
    };
  }

  /** As in MySQL's driver, older versions are dropped from the list. */
  private String versions() {
    String allowed =
        Stream.of(options.getOrDefault("tlsVersions", "").split("[,;\\s]+", -1))
            .filter(VERSIONS::contains)
            .collect(Collectors.joining(","));
    require(!allowed.isEmpty(), "tlsVersions in --jdbc must have at least one of " + VERSIONS);
    return allowed;
  }

  private Optional<String> value(String name) {
    return Optional.ofNullable(options.get(name)).filter(value -> !value.isEmpty());
  }

  /** Whether the option was given, and with this value. */
  private boolean is(String name, boolean expected) {
    String value = options.get(name);
    if (value == null) {
      return false;
    }
    require(value.matches("(?i)true|yes|1||false|no|0"), name + " in --jdbc must be true or false");
    return expected != value.matches("(?i)false|no|0");
  }
}
