package dev.saltmill.bench;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * What a team would write without Saltmill: Spring MVC's defaults and Spring Security's encoder.
 */
@EnableAutoConfiguration
@RestController
public class SpringSecurityPeer {
  private final PasswordEncoder encoder = new Argon2PasswordEncoder(16, 32, 1, 65536, 3);

  record Request(String password, String hash) {}

  public static void main(String[] args) {
    String port =
        SpringApplication.run(SpringSecurityPeer.class, "--logging.level.root=off")
            .getEnvironment()
            .getProperty("local.server.port");
    System.out.println("listening on http://127.0.0.1:" + port);
  }

  @PostMapping("/v1/verify")
  String verify(@RequestBody Request request) {
    return "{\"valid\":" + encoder.matches(request.password(), request.hash()) + "}";
  }
}
