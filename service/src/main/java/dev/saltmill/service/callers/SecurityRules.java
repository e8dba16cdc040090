package dev.saltmill.service.callers;

import dev.saltmill.service.problem.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.server.SecurityWebFilterChain;
import org.springframework.security.web.server.context.ServerSecurityContextRepository;
import org.springframework.security.web.server.savedrequest.NoOpServerRequestCache;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Everything needs a key, except the API's description and the management endpoints. */
@Configuration(proxyBeanMethods = false)
class SecurityRules {
  private static final String BEARER = "Bearer ";

  @Bean
  SecurityWebFilterChain rules(ServerHttpSecurity http, ApiKey key) {
    // There are no cookies or sessions, so nothing to forge, remember or log out of.
    return http.csrf(ServerHttpSecurity.CsrfSpec::disable)
        .logout(ServerHttpSecurity.LogoutSpec::disable)
        .requestCache(cache -> cache.requestCache(NoOpServerRequestCache.getInstance()))
        .securityContextRepository(new BearerKeys(key))
        .authorizeExchange(
            routes ->
                routes
                    .pathMatchers(
                        "/actuator/**",
                        "/v3/api-docs/**",
                        "/v3/api-docs.yaml",
                        "/swagger-ui.html",
                        "/swagger-ui/**")
                    .permitAll()
                    .anyExchange()
                    .authenticated())
        .exceptionHandling(
            failures ->
                failures.authenticationEntryPoint(
                    (exchange, e) ->
                        Mono.error(
                            new Refusal(
                                HttpStatus.UNAUTHORIZED,
                                "unauthorized",
                                "the API key is missing or wrong; send 'Authorization: Bearer"
                                    + " <key>'"))))
        .build();
  }

  private record BearerKeys(ApiKey key) implements ServerSecurityContextRepository {
    @Override
    public Mono<SecurityContext> load(ServerWebExchange exchange) {
      return Mono.justOrEmpty(
              exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION))
          .filter(header -> header.regionMatches(true, 0, BEARER, 0, BEARER.length()))
          .filter(header -> key.matches(header.substring(BEARER.length()).strip()))
          .map(
              header ->
                  new SecurityContextImpl(
                      UsernamePasswordAuthenticationToken.authenticated(
                          "default", null, List.of())));
    }

    @Override
    public Mono<Void> save(ServerWebExchange exchange, @Nullable SecurityContext context) {
      return Mono.empty();
    }
  }
}
