package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlugInDriverIT {
  @Test
  void aDriverIsAskedForAndThenUsed(@TempDir Path folder) throws Exception {
    var sql = new Sql("jdbc:h2:" + folder.resolve("app") + ";USER=app;PASSWORD=h2-secret");
    sql.execute(
        "CREATE TABLE users (id INTEGER PRIMARY KEY, hash VARCHAR(255))",
        "INSERT INTO users VALUES (1, '%s')".formatted(Users.legacyHash("x")));
    Path plugIns = Files.createDirectory(folder.resolve("drivers"));
    Jar jar = Jar.in(folder).cheap().with("SALTMILL_PLUGINS_DIR", plugIns.toString());
    String[] upgrade = {
      "upgrade", "--apply", "--jdbc", sql.url(), "--table", "USERS", "--column", "hash"
    };

    assertThat(jar.run(upgrade).err()).contains("jdbc:h2:", "put the driver's jar in " + plugIns);

    Files.copy(
        Path.of(org.h2.Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI()),
        plugIns.resolve("h2.jar"));
    assertThat(jar.run(upgrade).out()).startsWith("Upgraded 1 of 1");
    assertThat(sql.value("SELECT hash FROM users")).startsWith("$saltmill$");
  }
}
