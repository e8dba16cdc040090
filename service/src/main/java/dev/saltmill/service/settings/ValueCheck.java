package dev.saltmill.service.settings;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.core.env.PropertyResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.PlaceholderResolutionException;
import org.springframework.util.unit.DataSize;

/** Refuses values that Spring would misread, and says how to write them without repeating them. */
final class ValueCheck extends AbstractBindHandler {
  private final PropertyResolver placeholders;

  ValueCheck(PropertyResolver placeholders, BindHandler next) {
    super(next);
    this.placeholders = placeholders;
  }

  @Override
  public @Nullable Object onSuccess(
      ConfigurationPropertyName name, Bindable<?> target, BindContext context, Object result) {
    ConfigurationProperty given = context.getConfigurationProperty();
    String text = given == null ? "" : resolve(given.getValue().toString());
    // Spring reads a bare number as milliseconds, and 900 meant as seconds would undo a throttle.
    if (result instanceof Duration && text.matches("[+-]?\\d+")) {
      throw new IllegalArgumentException(adviceFor(Duration.class));
    }
    return super.onSuccess(name, target, context, result);
  }

  /** Spring would keep the placeholder itself, which makes an API key that anybody can guess. */
  private String resolve(String value) {
    try {
      return placeholders.resolveRequiredPlaceholders(value);
    } catch (PlaceholderResolutionException e) {
      throw new IllegalArgumentException(
          "its ${...} names something that is not set; set that, or write \\${ for the characters"
              + " themselves");
    }
  }

  @Override
  public @Nullable Object onFailure(
      ConfigurationPropertyName name, Bindable<?> target, BindContext context, Exception error)
      throws Exception {
    throw error instanceof ConversionFailedException
        ? new IllegalArgumentException(adviceFor(target.getType().toClass()))
        : error;
  }

  private static String adviceFor(Class<?> type) {
    if (type == Duration.class) {
      return "write a time with its unit, such as 500ms, 2s, 15m or 1d";
    }
    if (type == DataSize.class) {
      return "write a whole number and KB, MB or GB, such as 512MB";
    }
    if (type.isEnum()) {
      return "choose from " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
    }
    Class<?> boxed = ClassUtils.resolvePrimitiveIfNecessary(type);
    if (boxed == Boolean.class) {
      return "write true or false";
    }
    return boxed == Integer.class || boxed == Long.class
        ? "write a whole number, in digits only"
        : "see docs/settings.md for its form";
  }
}
