package dev.saltmill.service.http;

import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.http.problems.Problems;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.server.ServerWebExchange;

/**
 * Reduces an Accept header to types and their weights. Spring would take a charset from it, and
 * find out only after the work that it cannot write JSON in that.
 */
final class AcceptHeader {
  private AcceptHeader() {}

  static ServerWebExchange reduced(ServerWebExchange exchange) {
    List<MediaType> accepted = read(exchange.getRequest().getHeaders());
    if (accepted.isEmpty()) {
      throw Problems.refusal(Refusal.Code.NOT_ACCEPTABLE);
    }
    return exchange.mutate().request(r -> r.headers(h -> h.setAccept(accepted))).build();
  }

  private static List<MediaType> read(HttpHeaders headers) {
    try {
      return headers.getAccept().stream()
          .filter(type -> type.getQualityValue() > 0)
          .map(type -> new MediaType(type.getType(), type.getSubtype()).copyQualityValue(type))
          .toList();
    } catch (IllegalArgumentException e) {
      return List.of();
    }
  }
}
