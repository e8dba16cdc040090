package dev.saltmill.service.callers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.service.files.PrivateFiles;
import dev.saltmill.service.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;

/** The key with every right: configured, or else made at the first start and kept in a file. */
public final class ApiKey {
  private final byte[] digest;
  private final String whereabouts;

  private ApiKey(String key, String whereabouts) {
    this.digest = digest(key);
    this.whereabouts = whereabouts;
  }

  public static ApiKey load(Settings settings) {
    String configured = settings.apiKey();
    if (configured != null && !configured.isBlank()) {
      return new ApiKey(configured.strip(), "set by SALTMILL_API_KEY");
    }
    Path file = Path.of(settings.dataDir(), "api-key").toAbsolutePath().normalize();
    try {
      PrivateFiles.createFolder(Path.of(settings.dataDir()));
      if (!Files.exists(file)) {
        PrivateFiles.replace(file, (generate() + "\n").getBytes(UTF_8));
      }
      String key = Files.readString(file).replace("\ufeff", "").strip();
      if (key.isEmpty()) {
        throw new IllegalArgumentException(
            file + " is blank; put a key in it, or delete it to get a new one");
      }
      return new ApiKey(key, "in " + file);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot keep the API key in %s (%s); set SALTMILL_DATA_DIR to a writable folder, or set SALTMILL_API_KEY"
              .formatted(file, e));
    }
  }

  private static String generate() {
    byte[] random = new byte[32];
    new SecureRandom().nextBytes(random);
    return "sm_" + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
  }

  boolean matches(String presented) {
    return MessageDigest.isEqual(digest(presented), digest);
  }

  public String whereabouts() {
    return whereabouts;
  }

  private static byte[] digest(String key) {
    return org.springframework.security.core.token.Sha512DigestUtils.sha(key);
  }
}
