package dev.saltmill.blackbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real MariaDB or MySQL on loopback, with a database app and a root that has no password. */
record MySqlServer(Process process, String address, Path data) implements AutoCloseable {
  /** Without TLS, and as lax about long values as an old installation. */
  static MySqlServer mariaDb(Path folder) throws IOException {
    Path server = Programs.find("mariadbd");
    Programs.run(
        folder,
        Programs.find("mariadb-install-db"),
        options(folder, "--skip-test-db", "--auth-root-authentication-method=normal"));
    return start(folder, server, "--sql-mode=", "--skip-ssl");
  }

  /** As it is installed, with the certificates that it makes for itself. */
  static MySqlServer mySql(Path folder) throws IOException {
    String home = System.getenv("MYSQL8_HOME");
    Jar.need(home != null, "MySQL 8 in MYSQL8_HOME");
    Path server = Path.of(home, "bin", "mysqld");
    Programs.run(folder, server, options(folder, "--initialize-insecure"));
    return start(folder, server, "--mysqlx=OFF");
  }

  private static MySqlServer start(Path folder, Path program, String... more) throws IOException {
    int port = Sql.freePort();
    List<String> options = options(folder, more);
    options.addAll(
        List.of("--bind-address=127.0.0.1", "--port=" + port, "--socket=" + folder.resolve("s")));
    Process process = Programs.start(folder, program, options);
    var root = new Sql("jdbc:mariadb://127.0.0.1:" + port + "/?user=root");
    Jar.await(program.toString(), root::answers);
    root.execute("CREATE DATABASE app CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci");
    return new MySqlServer(process, "127.0.0.1:" + port, folder.resolve("tables"));
  }

  private static List<String> options(Path folder, String... more) {
    var options =
        new ArrayList<>(
            List.of(
                "--no-defaults",
                "--datadir=" + folder.resolve("tables"),
                "--user=" + System.getProperty("user.name")));
    options.addAll(List.of(more));
    return options;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
