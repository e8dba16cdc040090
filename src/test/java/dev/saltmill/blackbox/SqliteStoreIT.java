package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;

class SqliteStoreIT extends StoreContract {
  @Override
  Jar configure(Jar plain) {
    return plain.with("SALTMILL_DATA_DIR", "my data?");
  }

  @Test
  void theDatabaseIsOwnerOnly() throws IOException {
    api.setPassword("somebody", "pw");

    for (String file : List.of("saltmill.db", "saltmill.db-wal")) {
      assertThat(Files.getPosixFilePermissions(jar.folder().resolve("my data?").resolve(file)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }
}
