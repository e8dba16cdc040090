package dev.saltmill.service.http.api;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.pepper.custodians.UnlockState;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/** Calls a running replica's {@link UnlockController}, for {@code saltmill custodians unlock}. */
public final class UnlockClient {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final URI url;
  private final String key;

  public UnlockClient(URI url, Settings settings) throws IOException {
    require(
        String.valueOf(url.getScheme()).matches("https?") && url.getHost() != null,
        "--url must look like https://host:8080");
    Path file = Path.of(settings.dataDir(), "api-key");
    require(
        settings.apiKey() != null || Files.exists(file),
        "set SALTMILL_API_KEY to a key with the admin right");
    this.url = url;
    this.key =
        (settings.apiKey() != null
                ? settings.apiKey()
                : Files.readString(file).replace("\ufeff", ""))
            .strip();
    // The HTTP client would quote a key that it cannot send.
    require(key.matches("[ -~]+"), "the API key is blank or not printable ASCII; check it");
  }

  public UnlockState submit(String custodian, String password) throws InterruptedException {
    return post(Map.of("custodian", custodian, "password", password));
  }

  public UnlockState recover(String recoveryKey) throws InterruptedException {
    return post(Map.of("recoveryKey", recoveryKey));
  }

  private UnlockState post(Map<String, String> fields) throws InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve("/v1/unlock"))
            .timeout(PATIENCE)
            .header("Authorization", "Bearer " + key)
            .POST(HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(fields)))
            .build();
    try {
      HttpResponse<String> reply =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(PATIENCE)
              .build()
              .send(request, HttpResponse.BodyHandlers.ofString());
      if (reply.statusCode() != 200) {
        throw new CommandException(
            "the replica answered "
                + reply.statusCode()
                + ": "
                + Json.MAPPER.readTree(reply.body()).path("detail").asString(""));
      }
      return Json.MAPPER
          .readerFor(UnlockState.class)
          .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .readValue(reply.body());
    } catch (IOException | JacksonException e) {
      throw new CommandException(
          "no Saltmill answered at %s:%s (%s); check --url"
              .formatted(url.getHost(), url.getPort(), e.getClass().getSimpleName()));
    }
  }
}
