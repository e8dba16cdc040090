package dev.saltmill.service.signin.throttle;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives each subscriber one name, however many addresses they have and however those are spelt. */
final class Sources {
  private static final Pattern WITH_PORT = Pattern.compile("(\\[.+\\]|[0-9.]+):[0-9]+");

  /** 64:ff9b::/96, after which a translator puts its IPv4 client's address (RFC 6052). */
  private static final String NAT64 = "0064ff9b0000000000000000";

  /**
   * Where a /64 holds unrelated clients: 64:ff9b:1::/48 for local translators (RFC 8215), Teredo's
   * 2001::/32 (RFC 4380), and the older ways to embed an IPv4 address after 64 zero bits.
   */
  private static final Pattern SHARED = Pattern.compile("0064ff9b0001|20010000|0{16}");

  private Sources() {}

  /** One subscriber has a whole IPv6 /64. Whatever is no address is a device's id. */
  static String subscriber(String source) {
    Matcher withPort = WITH_PORT.matcher(source);
    InetAddress address =
        NetUtil.createInetAddressFromIpAddressString(
            withPort.matches() ? withPort.group(1) : source);
    if (address == null) {
      return source;
    }
    String hex = HexFormat.of().formatHex(address.getAddress());
    if (hex.startsWith(NAT64)) {
      return "ip:" + hex.substring(NAT64.length());
    }
    return "ip:"
        + (hex.length() == 8 || SHARED.matcher(hex).lookingAt() ? hex : hex.substring(0, 16));
  }
}
