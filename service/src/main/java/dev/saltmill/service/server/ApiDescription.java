package dev.saltmill.service.server;

import dev.saltmill.service.problem.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.info.License;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Adds to the OpenAPI document what every route shares: the key, the problems, strict bodies. */
@Component
final class ApiDescription implements OpenApiCustomizer {
  private static final Map<String, String> PROBLEMS =
      new TreeMap<>(
          Map.of(
              "400",
              "The request is not well formed.",
              "401",
              "The API key is missing or wrong.",
              "403",
              "The key lacks the right for this call.",
              "404",
              "No such route, or no such subject.",
              "408",
              "The body came too slowly.",
              "413",
              "The body, password or hash is too large.",
              "422",
              "The hash is unusable, or its cost is over the limit.",
              "429",
              "Throttled, locked or over quota. Try again after Retry-After; this is not a wrong"
                  + " password.",
              "503",
              "Overloaded, or the database is down. Try again after Retry-After; this is not a"
                  + " wrong password."));

  @Override
  public void customise(OpenAPI api) {
    api.info(
            new Info()
                .title("Saltmill")
                .description("Hashes, verifies and upgrades passwords.")
                .version("1")
                .license(new License().name("Apache-2.0").identifier("Apache-2.0")))
        .addSecurityItem(new SecurityRequirement().addList("apiKey"))
        .getComponents()
        .addSecuritySchemes(
            "apiKey", new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer"));
    ModelConverters.getInstance(true).read(Problem.class).forEach(api.getComponents()::addSchemas);

    var problem =
        new Content()
            .addMediaType(
                "application/problem+json", new MediaType().schema(new Schema<>().$ref("Problem")));
    api.getPaths().values().stream()
        .flatMap(path -> path.readOperations().stream())
        .forEach(
            operation ->
                PROBLEMS.forEach(
                    (status, meaning) ->
                        operation
                            .getResponses()
                            .addApiResponse(
                                status, new ApiResponse().description(meaning).content(problem))));
    api.getComponents().getSchemas().forEach(ApiDescription::matchJson);
  }

  /** Says what {@link Json} does and the generator cannot see. */
  private static void matchJson(String name, Schema<?> schema) {
    if (name.endsWith("Request")) {
      schema.setAdditionalProperties(false);
    }
    for (Schema<?> property : schema.getProperties().values()) {
      if (property.getEnum() != null) {
        @SuppressWarnings("unchecked")
        List<String> values = (List<String>) property.getEnum();
        values.replaceAll(value -> value.toLowerCase(Locale.ROOT));
      }
    }
  }
}
