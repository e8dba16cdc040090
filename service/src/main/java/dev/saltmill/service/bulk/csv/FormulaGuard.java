package dev.saltmill.service.bulk.csv;

import java.util.regex.Pattern;

/** A spreadsheet would run some subjects as formulas. An apostrophe before them prevents that. */
public final class FormulaGuard {
  private static final Pattern FORMULA = Pattern.compile("'*[=+@-]");

  private FormulaGuard() {}

  public static String add(String subject) {
    return FORMULA.matcher(subject).lookingAt() ? "'" + subject : subject;
  }

  /** As {@link #add}, but only for a subject that {@link #remove} would otherwise change. */
  public static String preserve(String subject) {
    return subject.startsWith("'") ? add(subject) : subject;
  }

  public static String remove(String field) {
    return field.startsWith("'") && FORMULA.matcher(field).lookingAt() ? field.substring(1) : field;
  }
}
