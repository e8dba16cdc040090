package dev.saltmill.service.bulk;

import dev.saltmill.service.bulk.rows.Finding;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.bulk.rows.Survey;
import dev.saltmill.service.tuning.attack.Attacker;

/** Prints an audit as it goes, because the rejected rows of a large table may not fit in memory. */
sealed interface AuditReport permits TextReport, JsonReport {
  void rejected(Row row, Finding.Rejected rejection);

  void finish(Survey survey, Estimate estimate, LeastWrongTime least, Attacker attacker);
}
