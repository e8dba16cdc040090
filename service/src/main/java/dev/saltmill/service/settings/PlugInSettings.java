package dev.saltmill.service.settings;

import java.util.Map;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The {@code saltmill.plugins.*} properties.
 *
 * @param dir the folder of plug-in jars; if empty, {@code plugins} in the data folder
 * @param settings whatever the plug-ins' providers take
 */
public record PlugInSettings(
    @DefaultValue("") String dir, @DefaultValue Map<String, String> settings) {
  @Override
  public String toString() {
    return "PlugInSettings[hidden]";
  }
}
