package dev.saltmill.blackbox;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.bson.Document;

/**
 * A real MongoDB on loopback. Its user saltmill may only find and update in app.users, and the
 * client may do anything.
 */
record MongoServer(Process process, String url, MongoClient client) implements AutoCloseable {
  static final String PASSWORD = "p@ss/w:rd of 100%";

  static MongoServer start(Path folder) throws IOException {
    String home = System.getenv("MONGODB_HOME");
    Jar.need(home != null, "MongoDB in MONGODB_HOME");
    int port = Sql.freePort();
    Process process =
        Programs.start(
            folder,
            Path.of(home, "bin", "mongod"),
            List.of(
                "--dbpath=.", "--auth", "--nounixsocket", "--bind_ip=127.0.0.1", "--port=" + port));
    String address = "127.0.0.1:" + port;
    try (MongoClient first = MongoClients.create("mongodb://" + address)) {
      run(first, "admin", "{createUser: 'root', pwd: 'root', roles: ['root']}");
    }
    MongoClient root = MongoClients.create("mongodb://root:root@" + address);
    run(
        root,
        "app",
        "{createRole: 'saltmill', roles: [], privileges: [{resource: {db: 'app', collection:"
            + " 'users'}, actions: ['find', 'update']}]}");
    run(root, "app", "{createUser: 'saltmill', pwd: '" + PASSWORD + "', roles: ['saltmill']}");
    return new MongoServer(process, "mongodb://" + address + "/app", root);
  }

  private static void run(MongoClient client, String database, String command) {
    client.getDatabase(database).runCommand(Document.parse(command));
  }

  @Override
  public void close() {
    client.close();
    process.destroyForcibly().onExit().join();
  }
}
