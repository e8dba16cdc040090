package dev.saltmill.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two replicas, of which only one has the setting yet. */
class TenantBindingIT {
  private static Reply verify(Api api, String hash) {
    return api.post("/v1/verify", "password", "pw", "hash", hash, "context", "42");
  }

  @Test
  void oneTenantsHashDoesNotVerifyForAnother(@TempDir Path folder) {
    Jar keyed = Keys.in(Jar.in(folder).cheap(), "pepper.p12");
    Jar jar =
        Keys.active(keyed, Keys.add(keyed))
            .with("SALTMILL_PEPPER_MODE", "required")
            .with("SALTMILL_CALLERS_SHOP_KEYS", "sha256:" + DigestUtils.sha256Hex("shop"));
    try (Server before = Server.start(jar);
        Server after = Server.start(jar.with("SALTMILL_PEPPER_BIND_TENANT", "true"))) {
      String old =
          before.api().as("shop").post("/v1/hash", "password", "pw", "context", "42").hash();
      before.api().setPassword("stored", "pw");
      Api shop = after.api().as("shop");
      String rebound = verify(shop, old).ok().get("upgradedHash").stringValue();
      String fresh = shop.post("/v1/hash", "password", "pw", "context", "42").hash();

      assertThat(old).contains(",c=1$");
      assertThat(after.api().signIn("stored", "pw").valid()).isTrue();
      for (Server replica : new Server[] {before, after}) {
        for (String hash : new String[] {rebound, fresh}) {
          assertThat(verify(replica.api().as("shop"), hash).body()).isEqualTo("{\"valid\":true}");
          verify(replica.api(), hash).problem(422, "pepper_mismatch");
          replica
              .api()
              .post("/v1/upgrade", "hash", hash, "context", "42")
              .problem(422, "pepper_mismatch");
        }
      }
    }
  }
}
