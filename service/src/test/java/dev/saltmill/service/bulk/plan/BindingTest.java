package dev.saltmill.service.bulk.plan;

import static dev.saltmill.service.bulk.Users.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.saltmill.Saltmill;
import dev.saltmill.Tenant;
import dev.saltmill.pepper.Pepper;
import dev.saltmill.service.bulk.Users;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BindingTest {
  @Test
  void readsEachBindingThatTheLibraryWrites() throws GeneralSecurityException, IOException {
    Saltmill saltmill = Users.peppered(Pepper.Mode.MIGRATING);
    Saltmill tenant = new Tenant("shop", true).view(saltmill);

    assertThat(
            Stream.of(
                saltmill.withoutPepper(),
                saltmill,
                saltmill.withContext("7"),
                tenant.withContext("7")))
        .map(library -> Binding.of(library.hash(PASSWORD)))
        .containsExactly(Binding.NONE, Binding.NONE, Binding.CONTEXT, Binding.TENANT_AND_CONTEXT);
  }
}
