package dev.saltmill.service.bulk.plan;

import dev.saltmill.pepper.KeyIds;
import dev.saltmill.pepper.Pepper;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the operator should know before rows are wrapped for good. */
public final class Cautions {
  private Cautions() {}

  public static List<String> of(Survey survey, RowPlanner planner) {
    return Stream.of(
            loginForms(survey, planner).stream(), lookAlikes(planner), laterKeys(survey, planner))
        .flatMap(cautions -> cautions)
        .toList();
  }

  private static Stream<String> lookAlikes(RowPlanner planner) {
    return planner.options().getOrDefault("recipe", "").matches("(?s)\\s*argon2\\s*\\(.*")
        ? Stream.of(
            "Caution: Saltmill's own new hashes look like this recipe's rows. Once they are"
                + " upgraded, stop giving the recipe, here and in your application. See"
                + " docs/recipes.md.")
        : Stream.empty();
  }

  private static Stream<String> laterKeys(Survey survey, RowPlanner planner) {
    return planner
        .saltmill()
        .pepper()
        .map(Pepper::activeKey)
        .filter(active -> planner.goal().addsPepper())
        .stream()
        .flatMap(
            active ->
                survey.peppers().byKey().keySet().stream()
                    .filter(key -> !key.equals(active) && !KeyIds.isLater(active, key))
                    .map(
                        key ->
                            "Caution: rows under the key %s keep it, because the active key %s is not a later one. To leave it, add a key and activate that."
                                .formatted(key, active)));
  }

  private static Optional<String> loginForms(Survey survey, RowPlanner planner) {
    boolean php =
        survey.groups().stream()
            .anyMatch(group -> group.getKey().format().matches("phpass|wordpress-bcrypt|drupal7"));
    return php && !planner.respells() && !planner.options().containsKey("login_form")
        ? Optional.of(
            "Caution: the login forms of WordPress and Drupal alter passwords with quotes or outer"
                + " spaces. If these hashes came through them, pass --format and --format-option"
                + " login_form=true, or those users are locked out. See docs/formats.md.")
        : Optional.empty();
  }
}
