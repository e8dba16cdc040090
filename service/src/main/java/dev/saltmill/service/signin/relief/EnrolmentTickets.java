package dev.saltmill.service.signin.relief;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.saltmill.Challenge;
import dev.saltmill.format.StrictBase64;
import dev.saltmill.service.callers.Caller;
import dev.saltmill.service.common.Json;
import dev.saltmill.service.common.Refusal;
import dev.saltmill.service.settings.Settings;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Carries an enrolment challenge through the client and back, so that the client cannot choose its
 * own salt or cost and no replica has to remember it.
 */
@Component
public final class EnrolmentTickets {
  private record Content(Challenge challenge, long expires) {}

  private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

  private final Signer signer;
  private final Clock clock;
  private final Duration lifetime;

  EnrolmentTickets(Signer signer, Settings settings, Clock clock) {
    this.clock = clock;
    this.signer = signer;
    this.lifetime = settings.relief().ticketTime();
  }

  public Mono<String> issue(Caller caller, Challenge challenge) {
    var content = new Content(challenge, clock.millis() + lifetime.toMillis());
    return signed(caller, BASE64.encodeToString(Json.MAPPER.writeValueAsBytes(content)));
  }

  public Mono<Challenge> redeem(Caller caller, String ticket) {
    String payload = ticket.substring(0, Math.max(0, ticket.indexOf('.')));
    return signed(caller, payload)
        .map(
            genuine -> {
              if (!MessageDigest.isEqual(genuine.getBytes(UTF_8), ticket.getBytes(UTF_8))) {
                throw invalid(
                    "was altered, or is from another tenant or a replica with another relief key");
              }
              Content content =
                  Json.MAPPER.readValue(StrictBase64.decodeUrl(payload), Content.class);
              if (content.expires() < clock.millis()) {
                throw invalid("has expired");
              }
              return content.challenge();
            });
  }

  private Mono<String> signed(Caller caller, String payload) {
    return signer
        .sign("ticket", caller, payload)
        .map(mac -> payload + "." + BASE64.encodeToString(mac));
  }

  private static Refusal invalid(String fault) {
    return new Refusal(
        Refusal.Code.INVALID_TICKET, "the ticket " + fault + "; ask for a new challenge");
  }
}
