package dev.saltmill.service.bulk.shapes;

import static dev.saltmill.service.common.CommandException.require;
import static java.util.Objects.requireNonNullElse;

import dev.saltmill.service.bulk.rows.Columns;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The output of dumpdata, in which users lie among the objects of other models. */
final class DjangoUsers implements JsonUsers {
  private static final String MODEL = "/model";
  private static final String FIELDS = "/fields";

  private final PlainUsers paths;
  private final List<String> wanted = new ArrayList<>(List.of(MODEL));
  private final boolean chosen;
  private @Nullable String model;

  /** With null for the model, it is the one that has passwords. */
  DjangoUsers(Columns columns, @Nullable String model) {
    this.paths = new PlainUsers(columns, "");
    this.model = model;
    this.chosen = model != null;
    paths.wanted().forEach(pointer -> wanted.addAll(List.of(pointer, FIELDS + pointer)));
  }

  @Override
  public Columns columns() {
    return paths.columns();
  }

  @Override
  public String list() {
    return paths.list();
  }

  @Override
  public Collection<String> wanted() {
    return wanted;
  }

  @Override
  public Optional<Accounts.Fields> fieldsOf(JsonRecord record, String place) {
    String own = record.value(MODEL).map(JsonRecord.Value::text).orElse("");
    if (!chosen && record.has(hashPointer(record))) {
      require(
          model == null || model.equalsIgnoreCase(own),
          "%s is of the model %s, and both it and %s have passwords; name the users' with --model"
              .formatted(place, shown(own), shown(requireNonNullElse(model, ""))));
      model = own;
    }
    return own.equalsIgnoreCase(model)
        ? Optional.of(new JsonFields(record, column -> pointerOf(column, record)))
        : Optional.empty();
  }

  @Override
  public String hashPointer(JsonRecord record) {
    return pointerOf(columns().hash(), record);
  }

  private String pointerOf(String column, JsonRecord record) {
    String pointer = paths.pointerOf(column);
    return record.has(FIELDS + pointer) ? FIELDS + pointer : pointer;
  }

  private static String shown(String model) {
    return model.matches("[\\w.]{1,100}") ? model : "?";
  }
}
