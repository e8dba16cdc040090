package dev.saltmill.service.bulk.jdbc;

import static dev.saltmill.service.common.CommandException.require;

import dev.saltmill.service.common.CommandException;
import dev.saltmill.service.database.DriverMessages;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.Base64;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ResourceUtils;

/** The certificates of a trust store, as PEM. */
final class CertificateAuthorities {
  private CertificateAuthorities() {}

  /** The location is a URL or a path. */
  static String in(String location, String type, @Nullable String password) {
    try (InputStream file = ResourceUtils.getURL(location).openStream()) {
      KeyStore store = KeyStore.getInstance(type);
      store.load(file, password == null ? null : password.toCharArray());
      return pemOf(store);
    } catch (IOException | GeneralSecurityException e) {
      throw new CommandException(
          "cannot read the trust store of --jdbc (%s); check its path, type and password"
              .formatted(DriverMessages.safe(e)));
    }
  }

  static String ofSystem() {
    try {
      return pemOf(null);
    } catch (GeneralSecurityException e) {
      throw new CommandException(
          "cannot read Java's trust store (%s); put trustCertificateKeyStoreUrl in --jdbc"
              .formatted(DriverMessages.safe(e)));
    }
  }

  private static String pemOf(@Nullable KeyStore store) throws GeneralSecurityException {
    var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init(store);
    var pem = new StringBuilder();
    for (X509Certificate authority :
        ((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()) {
      pem.append("-----BEGIN CERTIFICATE-----\n")
          .append(Base64.getMimeEncoder().encodeToString(authority.getEncoded()))
          .append("\n-----END CERTIFICATE-----\n");
    }
    require(
        !pem.isEmpty(),
        "the trust store shows no certificate; check trustCertificateKeyStoreUrl and"
            + " trustCertificateKeyStorePassword in --jdbc");
    return pem.toString();
  }
}
