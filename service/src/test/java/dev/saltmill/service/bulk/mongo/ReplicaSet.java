package dev.saltmill.service.bulk.mongo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bson.Document;
import org.slf4j.LoggerFactory;

/**
 * A real MongoDB of one member on loopback. It also takes TLS, from a client that has its own
 * certificate and key, which are both in {@code pem}.
 */
record ReplicaSet(Process process, String url, MongoClient client, Path pem)
    implements AutoCloseable {
  static ReplicaSet start(Path folder) throws IOException {
    String home = System.getenv("MONGODB_HOME");
    assumeTrue(home != null || System.getenv("CI") != null, "MongoDB in MONGODB_HOME");
    if (LoggerFactory.getLogger("org.mongodb") instanceof Logger everyCommand) {
      everyCommand.setLevel(Level.OFF);
    }
    Process openssl =
        run(
            folder,
            "openssl",
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
                + " -addext subjectAltName=IP:127.0.0.1 -keyout key -out certificate");
    assertThat(openssl.onExit().join().exitValue()).isZero();
    Path pem =
        Files.writeString(
            folder.resolve("tls.pem"),
            Files.readString(folder.resolve("certificate"))
                + Files.readString(folder.resolve("key")));
    int port;
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process server =
        run(
            folder,
            home + "/bin/mongod",
            "--dbpath . --bind_ip 127.0.0.1 --nounixsocket --replSet test --tlsMode allowTLS"
                + " --tlsCertificateKeyFile tls.pem --tlsCAFile certificate --port "
                + port);
    Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
    String url = "mongodb://127.0.0.1:" + port + "/app";
    try (MongoClient direct = MongoClients.create(url)) {
      direct.getDatabase("admin").runCommand(new Document("replSetInitiate", new Document()));
    }
    return new ReplicaSet(server, url, MongoClients.create(url + "?replicaSet=test"), pem);
  }

  void signal(String name) throws IOException {
    Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
    assertThat(kill.onExit().join().exitValue()).isZero();
  }

  private static Process run(Path folder, String program, String arguments) throws IOException {
    var builder = new ProcessBuilder(arguments.split(" ", -1));
    builder.command().add(0, program);
    return builder
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  @Override
  public void close() {
    client.close();
    process.destroyForcibly().onExit().join();
  }
}
