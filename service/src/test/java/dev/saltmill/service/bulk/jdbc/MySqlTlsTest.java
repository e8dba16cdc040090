package dev.saltmill.service.bulk.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.saltmill.service.common.CommandException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The modes are those of Connector/J's description of sslMode, or stricter. */
class MySqlTlsTest {
  private static MySqlTls tlsOf(String rest) {
    return new MySqlTls(MySqlUrl.parse("jdbc:mysql://" + rest).tls());
  }

  @ParameterizedTest
  @CsvSource({
    "db/app, PREFERRED",
    "db?useSSL=false&verifyServerCertificate=false, DISABLED",
    "db?useSSL=true, REQUIRED",
    "db?requireSSL=true, REQUIRED",
    "db?REQUIRESSL=Yes, REQUIRED",
    "db?a=b& require%53SL =%74rue, REQUIRED",
    "db?useSSL=true&verifyServerCertificate=true, VERIFY_CA",
    "db?useSSL=false&sslMode=verify_identity, VERIFY_IDENTITY",
    "db?useSSL=true&sslMode=PREFERRED, PREFERRED",
    "db?trustCertificateKeyStoreUrl=file:x, VERIFY_CA",
    "db?trustCertificateKeyStoreUrl=file:x&verifyServerCertificate=false, PREFERRED",
    "address=(host=db)(port=1)(sslMode=VERIFY_CA)/app, VERIFY_CA",
    "address=(host=db)( requireSSL = true )/app?user=a, REQUIRED",
    "db?sslMode=verify-full, VERIFY_IDENTITY",
    "db?useSSL=true&serverSslCert=ca.pem, VERIFY_IDENTITY",
    "db?useSSL=true&disableSslHostnameVerification=true, VERIFY_CA",
    "db?useSSL=true&trustServerCertificate=true&serverSslCert=ca.pem, REQUIRED"
  })
  void findsTheMode(String url, MySqlTls.Mode mode) {
    assertThat(tlsOf(url).mode()).isEqualTo(mode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "db?useSSL=false&requireSSL=true | contradict",
        "db?sslMode=REQUIRED&verifyServerCertificate=true | contradict",
        "db?sslMode=REQUIRED&SSLMODE=DISABLED | two values",
        "address=(host=db)(sslMode=DISABLED)?sslMode=REQUIRED | two values",
        "address=(host=a)(sslMode=REQUIRED),b | several hosts",
        "(host=db,sslMode=REQUIRED)/app | write host:port",
        "db?sslMode=VERIFY | must be one of",
        "db?requireSSL=on | true or false",
        "db?ssl-mode=REQUIRED | ssl-mode",
        "db?user=a&amp;requireSSL=true | amp;requireSSL",
        "db?keyStorePassword:hunter2 | keyStorePassword",
        "db?sslContextProvider=BC | sslContextProvider",
        "db?trustManagerFactoryProvider=BC | trustManagerFactoryProvider",
        "db?fipsCompliantJsse=true | fipsCompliantJsse",
        "db?enabledTLSProtocols=TLSv1,TLSv1.1 | at least one of",
        "db?sslMode=VERIFY_CA&fallbackToSystemTrustStore=no | needs trustCertificateKeyStoreUrl",
        "db?trustCertificateKeyStoreUrl=file:missing | cannot read the trust store"
      })
  void refusesWhatItCannotHonour(String url, String cause) {
    assertThatThrownBy(() -> tlsOf(url).forDriver())
        .isInstanceOf(CommandException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void oldVersionsAreDroppedFromTheList() {
    assertThat(tlsOf("db?enabledTLSProtocols=TLSv1.1%2CTLSv1.3").forDriver())
        .containsEntry("enabledSslProtocolSuites", "TLSv1.3");
  }

  @Test
  void useSslAloneIsAmbiguous() {
    assertThat(tlsOf("db?useSSL=true").isAmbiguous()).isTrue();
    assertThat(tlsOf("db?useSSL=true&verifyServerCertificate=false").isAmbiguous()).isFalse();
  }

  @Test
  void otherOptionsReachTheDriverAsTheyWereWritten() {
    assertThat(
            MySqlUrl.parse("jdbc:mysql:sequential://a,[::1]:1/app?password=s%73l+?#&useSSL=1&x")
                .forDriver())
        .isEqualTo("jdbc:mariadb:sequential://a,[::1]:1/app?password=s%73l+?#&x");
  }

  @Test
  void aMariaDbUrlIsItsDriversUnlessThatWouldIgnoreADemandForTls() {
    String own = "jdbc:mariadb://db/app?useSSL=true&requireSSL=true";

    assertThat(MySqlUrl.parse(own).forDriver()).isEqualTo(own);
    assertThat(MySqlUrl.parse("jdbc:mariadb://db/app?requireSSL=true").byMySqlRules()).isTrue();
  }
}
