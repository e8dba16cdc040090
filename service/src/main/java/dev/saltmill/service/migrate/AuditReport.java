package dev.saltmill.service.migrate;

import dev.saltmill.service.attack.Attacker;
import dev.saltmill.service.migrate.rows.Finding;
import dev.saltmill.service.migrate.rows.Row;
import dev.saltmill.service.migrate.rows.Survey;

/** Prints an audit as it goes, because the rejected rows of a large table may not fit in memory. */
sealed interface AuditReport permits TextReport, JsonReport {
  void rejected(Row row, Finding.Rejected rejection);

  void finish(Survey survey, Estimate estimate, LeastWrongTime least, Attacker attacker);
}
