package dev.saltmill.service.bulk.mongo;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoClientSettings;
import com.mongodb.ReadPreference;
import dev.saltmill.service.bulk.rows.Columns;
import dev.saltmill.service.common.CommandException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoUrlTest {
  @Test
  void theUrlCannotWeakenReadsOrWrites() {
    String url = "mongodb://127.0.0.1/app?w=0&journal=false&readPreference=secondary&tls=true";

    MongoClientSettings settings = new MongoUrl(url, "me", "a b+@:/%").settings();

    assertThat(settings.getWriteConcern().getWString()).isEqualTo("majority");
    assertThat(settings.getWriteConcern().getJournal()).isTrue();
    assertThat(settings.getReadPreference()).isEqualTo(ReadPreference.primary());
    assertThat(settings.getSocketSettings().getReadTimeout(SECONDS)).isEqualTo(30);
    assertThat(settings.getSslSettings().isEnabled()).isTrue();
    assertThat(settings.getCredential().getPassword()).isEqualTo("a b+@:/%".toCharArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "me:hunter2@127.0.0.1",
        "me:hunter2/x@127.0.0.1/app",
        "me:x@hunter2@127.0.0.1/app",
        "me:hunter2%zz@127.0.0.1/app",
        "me:hunter2/app",
        "me@127.0.0.1/app",
        "127.0.0.1/app?tls=ture",
        "127.0.0.1/app?tlsInsecure=true",
        "127.0.0.1/app?tlsCertificateKeyFilePassword:hunter2",
        "127.0.0.1/app?tls=false&tlsCAFile=ca.pem",
        "127.0.0.1/app?tlsCAFile=missing.pem"
      })
  void aBadUrlIsRefusedAndNotShown(String rest) {
    assertThatThrownBy(() -> new MongoUrl("mongodb://" + rest, null, null).settings())
        .isInstanceOf(CommandException.class)
        .hasMessageContaining("--mongodb")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aSilentServerTimesOut() throws IOException {
    try (var silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      String url =
          "mongodb://me:hunter2@127.0.0.1:%s/app?serverSelectionTimeoutMS=200"
              .formatted(silent.getLocalPort());
      var columns = new Columns("hash", null, null, Map.of());

      assertThatThrownBy(
              () -> new MongoTable(new MongoUrl(url, null, null), "users", columns, null))
          .hasMessageContaining("answered in time")
          .hasMessageNotContaining("hunter2");
    }
  }
}
