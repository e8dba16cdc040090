package dev.saltmill.service.bulk.identify;

import java.util.Map;

/**
 * What the operator knows of a test account.
 *
 * @param columns the row's other values, by the names of their columns
 * @param secrets the site's secrets, by the names of the variables that hold them
 */
public record Account(
    String hash, String password, Map<String, String> columns, Map<String, String> secrets) {
  @Override
  public String toString() {
    return "Account" + columns.keySet();
  }
}
