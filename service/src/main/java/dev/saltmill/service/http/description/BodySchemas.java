package dev.saltmill.service.http.description;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.saltmill.service.common.Json;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Says in each body's schema what {@link Json} and the routes do, and the generator cannot see. */
@Component
final class BodySchemas implements ModelConverter {
  /** For each request, the sets of fields of which it has exactly one. */
  private static final Map<String, List<Set<String>>> CHOICES =
      Map.of(
          "HashRequest", List.of(Set.of("password"), Set.of("proof", "ticket")),
          "VerifyRequest", List.of(Set.of("password"), Set.of("proof")),
          "VerifyCredentialRequest", List.of(Set.of("password"), Set.of("proof")),
          "SetCredentialRequest",
              List.of(Set.of("password"), Set.of("proof", "ticket"), Set.of("hash")));

  private final Map<String, Class<?>> records = new ConcurrentHashMap<>();

  /** Changes nothing; it only learns which record each schema is made from. */
  @Override
  public @Nullable Schema<?> resolve(
      AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
    Class<?> raw = Json.MAPPER.constructType(type.getType()).getRawClass();
    if (raw.isRecord()) {
      var named = raw.getAnnotation(io.swagger.v3.oas.annotations.media.Schema.class);
      records.put(
          named == null || named.name().isEmpty() ? raw.getSimpleName() : named.name(), raw);
    }
    return chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
  }

  void refine(String name, Schema<?> schema) {
    List<String> always = neverNull(requireNonNull(records.get(name), name)).toList();
    boolean isRequest = name.endsWith("Request");
    if (isRequest) {
      schema.setAdditionalProperties(false);
    } else if (!always.isEmpty()) {
      schema.setRequired(always);
    }
    schema
        .getProperties()
        .forEach((field, property) -> refine(property, isRequest && !always.contains(field)));
    List<Set<String>> choices = CHOICES.getOrDefault(name, List.of());
    choices.forEach(chosen -> schema.addOneOfItem(choice(chosen, choices)));
  }

  /** A reply leaves a null field out. A request may also send it. */
  private static void refine(Schema<?> property, boolean takesNull) {
    // The values of formatOptions.
    if (property.getAdditionalProperties() instanceof Schema<?> any
        && any.get$ref() == null
        && (any.getTypes() == null || any.getTypes().isEmpty())) {
      property.setAdditionalProperties(
          new JsonSchema().types(new TreeSet<>(Set.of("boolean", "integer", "string"))));
    }
    // The parameters of a grid.
    if (takesNull
        && property.getAdditionalProperties() instanceof Schema<?> list
        && list.getItems() != null) {
      list.setMinItems(1);
      property.setPropertyNames(new JsonSchema().pattern("^[a-z][a-z0-9-]{0,31}$"));
    }
    if (takesNull) {
      var types = new LinkedHashSet<>(property.getTypes());
      types.add("null");
      property.setTypes(types);
    }
    if (property.getEnum() != null) {
      var values = new ArrayList<@Nullable String>();
      property.getEnum().forEach(value -> values.add(value.toString().toLowerCase(Locale.ROOT)));
      if (takesNull) {
        values.add(null);
      }
      @SuppressWarnings("unchecked")
      var text = (Schema<@Nullable String>) property;
      text.setEnum(values);
    }
  }

  private static Schema<?> choice(Set<String> chosen, List<Set<String>> all) {
    Schema<?> choice = new JsonSchema();
    for (String field : all.stream().flatMap(Set::stream).sorted().toList()) {
      choice.addProperty(
          field, new JsonSchema().types(Set.of(chosen.contains(field) ? "string" : "null")));
    }
    choice.setRequired(List.copyOf(chosen));
    return choice;
  }

  private static Stream<String> neverNull(Class<?> type) {
    return Stream.of(type.getRecordComponents())
        .filter(field -> !field.getAnnotatedType().isAnnotationPresent(Nullable.class))
        .flatMap(
            field -> isUnwrapped(field) ? neverNull(field.getType()) : Stream.of(field.getName()));
  }

  private static boolean isUnwrapped(RecordComponent field) {
    return field.getAccessor().isAnnotationPresent(JsonUnwrapped.class);
  }
}
