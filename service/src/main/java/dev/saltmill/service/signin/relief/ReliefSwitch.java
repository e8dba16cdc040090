package dev.saltmill.service.signin.relief;

import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.settings.Settings;
import org.springframework.stereotype.Component;

/** Whether this server offers relief at all. */
@Component
public record ReliefSwitch(Settings settings) {
  public boolean isOn() {
    return settings.relief().enabled();
  }

  public void requireOn() {
    if (!isOn()) {
      throw new Refusal(
          Refusal.Code.RELIEF_DISABLED,
          "server relief is off; send the password, or set SALTMILL_RELIEF_ENABLED=true");
    }
  }
}
