package dev.saltmill.service.bulk.credentials;

import java.util.regex.Pattern;

/** A spreadsheet would run some subjects as formulas. An apostrophe before them prevents that. */
final class FormulaGuard {
  private static final Pattern FORMULA = Pattern.compile("'*[=+@-]");

  private FormulaGuard() {}

  static String add(String subject) {
    return FORMULA.matcher(subject).lookingAt() ? "'" + subject : subject;
  }

  static String remove(String field) {
    return field.startsWith("'") && FORMULA.matcher(field).lookingAt() ? field.substring(1) : field;
  }
}
