package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A stock MySQL 8, which itself notes the TLS version and cipher of each session. */
@Tag("faults")
class MySqlIT {
  private static final String PASSWORD = "role-secret";
  private static final String FAST = "--profile=argon2id:m=8,t=1,p=1";

  @TempDir private static Path folder;
  @AutoClose private static MySqlServer server;
  private static Sql sql;

  @BeforeAll
  static void start() throws IOException {
    server = MySqlServer.mySql(folder);
    sql = new Sql("jdbc:mariadb://" + server.address() + "/app?user=root");
    sql.execute(
        "CREATE TABLE users (id INT PRIMARY KEY, name TEXT, password_hash VARCHAR(255))",
        "INSERT INTO users VALUES (1, '', '%s'), (2, '', '%s')"
            .formatted(Users.legacyHash("a"), Users.legacyHash("b")),
        "CREATE TABLE sessions (tls TEXT)",
        "CREATE USER app IDENTIFIED BY '%s'".formatted(PASSWORD),
        "CREATE USER certified IDENTIFIED BY '%s' REQUIRE X509".formatted(PASSWORD),
        "GRANT SELECT (id, password_hash), UPDATE (password_hash) ON users TO app, certified",
        "GRANT INSERT ON sessions TO app, certified",
        "SET GLOBAL init_connect = \"INSERT INTO app.sessions SELECT CONCAT('TLS: ',"
            + " GROUP_CONCAT(VARIABLE_VALUE ORDER BY VARIABLE_NAME DESC SEPARATOR ' '))"
            + " FROM performance_schema.session_status"
            + " WHERE VARIABLE_NAME IN ('Ssl_version', 'Ssl_cipher')\"");
    Path keytool = Path.of(System.getProperty("java.home"), "bin", "keytool");
    Path data = server.data();
    String trust =
        "-importcert -noprompt -storetype JKS -storepass store-secret -keystore %s -file %s";
    run(keytool, trust.formatted("ca.jks", data.resolve("ca.pem")));
    run(keytool, trust.formatted("other.jks", data.resolve("client-cert.pem")));
    run(
        Programs.find("openssl"),
        "pkcs12 -export -out client.p12 -passout pass:store&secret -in %s -inkey %s"
            .formatted(data.resolve("client-cert.pem"), data.resolve("client-key.pem")));
  }

  private static void run(Path program, String arguments) throws IOException {
    Programs.run(folder, program, List.of(arguments.split(" ", -1)));
  }

  /** Without its cache of passwords, the server is as after a restart. */
  @BeforeEach
  void forget() {
    sql.execute("DELETE FROM sessions", "FLUSH PRIVILEGES");
  }

  private static Jar.Result upgrade(String urlOptions, String options) {
    String command =
        "upgrade --user app --column password_hash %s --jdbc jdbc:mysql://%s/app%s %s"
            .formatted(FAST, server.address(), urlOptions, options);
    return Jar.in(folder).with("SALTMILL_JDBC_PASSWORD", PASSWORD).run(command.split(" ", -1));
  }

  private static List<String> sessions() {
    return sql.query("SELECT tls FROM sessions").stream().map(row -> row.get(0)).toList();
  }

  @Test
  void aPlainUrlUpgradesAndUndoesOverTls() {
    var before = sql.query("SELECT * FROM users");
    String apply = "--table users --apply --journal journal";

    assertThat(upgrade("", apply).out()).startsWith("Upgraded 2 of 2");
    assertThat(upgrade("", apply + " --undo").out()).startsWith("Restored 2 rows");

    assertThat(sql.query("SELECT * FROM users")).isEqualTo(before);
    assertThat(sessions()).hasSize(2).allMatch(tls -> tls.startsWith("TLS: TLSv1.3"));
  }

  @ParameterizedTest
  @CsvSource({
    "?useSSL=true&requireSSL=true, TLSv1.3 .*",
    "?sslMode=DISABLED&allowPublicKeyRetrieval=true, ' '",
    "?tlsVersions=TLSv1.2&tlsCiphersuites=TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,"
        + " TLSv1.2 ECDHE-RSA-AES128-GCM-SHA256",
    "?sslMode=VERIFY_CA&trustCertificateKeyStoreUrl=file:ca.jks, TLSv1.3 .*",
    "?user=certified&clientCertificateKeyStoreUrl=file:client.p12"
        + "&clientCertificateKeyStorePassword=store%26secret, TLSv1.3 .*"
  })
  void theServerSeesWhatTheUrlAsksFor(String urlOptions, String tls) {
    Jar.Result result = upgrade(urlOptions, "--table users");

    assertThat(result.status()).as(result.err()).isZero();
    assertThat(sessions()).singleElement().asString().matches("TLS: " + tls);
  }

  @ParameterizedTest
  @CsvSource({
    "?verifyServerCertificate=true, PKIX",
    "?sslMode=VERIFY_CA&trustCertificateKeyStoreUrl=file:other.jks, PKIX",
    "?sslMode=VERIFY_IDENTITY&trustCertificateKeyStoreUrl=file:ca.jks, hostname verification",
    "?tlsCiphersuites=TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256&allowPublicKeyRetrieval=true,"
        + " handshake",
    "?user=certified, Access denied"
  })
  void aCheckThatFailsOpensNoSession(String urlOptions, String cause) {
    Jar.Result result = upgrade(urlOptions, "--table users");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains(cause).doesNotContain("not answering");
    assertThat(sessions()).isEmpty();
  }

  @Test
  void aHostNameThatTlsCannotCarryIsExplained() throws IOException {
    Files.writeString(folder.resolve("hosts"), "127.0.0.1 my_db\n");
    String url = "jdbc:mysql://" + server.address().replace("127.0.0.1", "my_db") + "/app";

    Jar.Result result =
        Jar.in(folder)
            .with("JDK_JAVA_OPTIONS", "-Djdk.net.hosts.file=hosts")
            .run("audit", "--jdbc", url, "--table", "users", "--column", "password_hash");

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("underscore", "give its address");
  }

  @Test
  void aTriggerOnMyIsamIsRefused() {
    sql.execute(
        "CREATE TABLE old_users ENGINE = MyISAM SELECT * FROM users",
        "CREATE TRIGGER meddle BEFORE UPDATE ON old_users FOR EACH ROW"
            + " SET NEW.password_hash = MD5(NEW.password_hash)",
        "GRANT SELECT, UPDATE, TRIGGER ON old_users TO app");

    assertThat(upgrade("", "--table old_users --apply").err()).contains("the trigger meddle");
    assertThat(sql.query("SELECT * FROM old_users")).isEqualTo(sql.query("SELECT * FROM users"));
  }
}
