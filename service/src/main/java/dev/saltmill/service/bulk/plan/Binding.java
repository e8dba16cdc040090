package dev.saltmill.service.bulk.plan;

import dev.saltmill.Inspection;
import java.util.regex.Pattern;

/** What a stored string says that its pepper ties it to. */
public enum Binding {
  NONE,
  CONTEXT,
  TENANT_AND_CONTEXT;

  /** As docs/stored-hashes.md gives it. The library says only whether there is a context. */
  private static final Pattern TENANT_FIELD = Pattern.compile("\\$pepper,[^$]*,c=2\\$");

  public static Binding of(String hash) {
    if (Inspection.PepperLayer.of(hash).filter(Inspection.PepperLayer::context).isEmpty()) {
      return NONE;
    }
    return TENANT_FIELD.matcher(hash).find() ? TENANT_AND_CONTEXT : CONTEXT;
  }
}
