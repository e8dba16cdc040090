package dev.saltmill.service.bulk.jdbc;

import static dev.saltmill.service.common.CommandException.require;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A MySQL or MariaDB URL, taken apart.
 *
 * @param forDriver the URL for MariaDB's driver, without the options that are decided here
 * @param tls the TLS options that were taken out of it
 * @param byMySqlRules whether TLS is as MySQL's driver has it. If not, its options stay in the URL.
 */
record MySqlUrl(String forDriver, List<Map.Entry<String, String>> tls, boolean byMySqlRules) {
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)jdbc:(?<scheme>mysql|mariadb):(?<failover>[^/?]*)//"
              + "(?<hosts>(?:\\([^)]*\\)|[^/?])*)(?<path>[^?]*)(?:\\?(?<query>.*))?");
  private static final Pattern HOST_OPTION = Pattern.compile("\\(([^=)]*=[^)]*)\\)");

  /** Wide on purpose: a misspelled TLS option must be refused, not ignored. */
  private static final Pattern ABOUT_TLS =
      Pattern.compile(
          "(?i)ssl|tls|certificate|keystore|truststore|keypassword|cipher|fips|managerfactory"
              + "|propertiestransform");

  /** With one of these on, the driver would not say which rows a batch found. */
  private static final Set<String> HIDE_COUNTS =
      Set.of("usebulkstmts", "rewritebatchedstatements", "useaffectedrows");

  /** MariaDB's driver would ignore these, and connect in the clear. */
  private static final Pattern MYSQL_DEMAND =
      Pattern.compile("(?i)[?&](requireSSL|verifyServerCertificate)=(true|yes|1)");

  private static final Pattern MARIADB_MODE = Pattern.compile("(?i)[?&(](sslMode|useSSL)\\b");

  static MySqlUrl parse(String url) {
    Matcher parts = PARTS.matcher(url);
    require(parts.matches(), "--jdbc must look like jdbc:mysql://host:port/database");
    boolean byMySqlRules =
        parts.group("scheme").equals("mysql")
            || (MYSQL_DEMAND.matcher(url).find() && !MARIADB_MODE.matcher(url).find());
    var tls = new ArrayList<Map.Entry<String, String>>();
    String hosts = byMySqlRules ? withoutTls(parts.group("hosts"), tls) : parts.group("hosts");
    var kept = new ArrayList<String>();
    for (String text : requireNonNullElse(parts.group("query"), "").split("&", -1)) {
      Map.Entry<String, String> option = option(text);
      if (byMySqlRules && ABOUT_TLS.matcher(option.getKey()).find()) {
        tls.add(option);
      } else if (!text.isEmpty()
          && !HIDE_COUNTS.contains(option.getKey().toLowerCase(Locale.ROOT))) {
        kept.add(text);
      }
    }
    String query = kept.isEmpty() ? "" : "?" + String.join("&", kept);
    return new MySqlUrl(
        "jdbc:mariadb:" + parts.group("failover") + "//" + hosts + parts.group("path") + query,
        tls,
        byMySqlRules);
  }

  /** MySQL's driver also takes options beside a host, as address=(host=db)(sslMode=REQUIRED). */
  private static String withoutTls(String hosts, List<Map.Entry<String, String>> tls) {
    require(
        !Pattern.compile("(^|[,\\[@])\\s*\\(|\\([^)]*,[^)]*=").matcher(hosts).find(),
        "--jdbc cannot have a host in the form (host=...,port=...); write host:port, and put the"
            + " options after a ?");
    String rest =
        HOST_OPTION
            .matcher(hosts)
            .replaceAll(
                found -> {
                  Map.Entry<String, String> option = option(found.group(1));
                  if (!ABOUT_TLS.matcher(option.getKey()).find()) {
                    return Matcher.quoteReplacement(found.group());
                  }
                  tls.add(option);
                  return "";
                });
    require(
        tls.isEmpty() || !rest.contains(","),
        "--jdbc cannot give each of several hosts its own TLS options; put them after a ?");
    return rest;
  }

  private static Map.Entry<String, String> option(String text) {
    String[] halves = text.split("=", 2);
    return Map.entry(decode(halves[0]), halves.length == 1 ? "" : decode(halves[1]));
  }

  /** A plus sign, and a percent sign that starts no escape, stand for themselves. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.strip().replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  @Override
  public String toString() {
    return "MySqlUrl[hidden]";
  }
}
