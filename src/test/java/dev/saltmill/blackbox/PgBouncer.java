package dev.saltmill.blackbox;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real PgBouncer in transaction mode, whose clients all share one server connection. */
final class PgBouncer implements AutoCloseable {
  private final int port = Sql.freePort();
  private final Process process;

  PgBouncer(Path folder, Sql database, String role, String password) throws IOException {
    URI server = URI.create(database.url().substring("jdbc:".length()));
    Files.writeString(
        folder.resolve("pgbouncer.ini"),
        """
        [databases]
        app = host=%s port=%s dbname=%s user=%s password=%s
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %s
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        default_pool_size = 1
        """
            .formatted(
                server.getHost(),
                server.getPort(),
                server.getPath().substring(1),
                role,
                password,
                port));
    // It will not run as root.
    process =
        Programs.start(
            folder,
            Programs.find("pgbouncer"),
            System.getProperty("user.name").equals("root")
                ? List.of("--user=nobody", "pgbouncer.ini")
                : List.of("pgbouncer.ini"));
    Jar.await("PgBouncer", new Sql(url() + "&prepareThreshold=0")::answers);
  }

  String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/app?user=any";
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
