package dev.saltmill.service.cli;

import dev.saltmill.service.assembly.Server;
import dev.saltmill.service.pepper.keystore.AwaitedKeys;
import dev.saltmill.service.settings.LoadedSettings;
import dev.saltmill.service.settings.SettingsLoader;
import java.util.List;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import picocli.CommandLine.Command;
import reactor.core.publisher.Hooks;

/** {@code saltmill serve}. */
@Command(
    name = "serve",
    header = "Runs the HTTP service.",
    description = {
      "Listens on 127.0.0.1:8080, with health and metrics on port 8081. If no API key is"
          + " configured, the first start writes one to data/api-key.",
      "",
      "  SERVER_PORT=9000 saltmill serve",
      ""
    })
public final class ServeCommand implements Callable<Integer> {
  private final List<String> properties;

  public ServeCommand(List<String> properties) {
    this.properties = properties;
  }

  @Override
  public Integer call() throws InterruptedException {
    LoadedSettings settings = SettingsLoader.load(properties);
    // Spring would report a bad port without the setting's name.
    List.of("server.port", "management.server.port")
        .forEach(port -> settings.spring().bind(port, Integer.class));
    // These are failures of requests whose caller has gone. Reactor would log each with its
    // message.
    Hooks.onErrorDropped(
        e ->
            LoggerFactory.getLogger(ServeCommand.class)
                .debug("An abandoned request ended with {}", e.getClass().getName()));
    Thread.setDefaultUncaughtExceptionHandler(ServeCommand::threadDied);
    AwaitedKeys.allow();
    var server = new SpringApplication(Server.class);
    server.addInitializers(
        context -> context.getBeanFactory().registerSingleton("checkedSettings", settings));
    try {
      server.run(properties.toArray(String[]::new));
    } catch (RuntimeException e) {
      // Spring has printed the cause and the remedy.
      return Failures.STATUS;
    }
    // Until a signal ends the JVM; Spring's shutdown hook then lets requests in progress finish.
    Thread.currentThread().join();
    return 0;
  }

  /** A worker or an event loop that dies never comes back, so a restart is the way to recover. */
  private static void threadDied(Thread thread, Throwable failure) {
    try {
      LoggerFactory.getLogger(ServeCommand.class)
          .error("{} ended with {}", thread.getName(), failure.getClass().getName());
    } finally {
      if (failure instanceof VirtualMachineError) {
        Runtime.getRuntime().halt(Failures.STATUS);
      }
    }
  }
}
