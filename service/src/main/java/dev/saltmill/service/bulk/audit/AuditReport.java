package dev.saltmill.service.bulk.audit;

import dev.saltmill.service.bulk.hashing.TimeEstimate;
import dev.saltmill.service.bulk.plan.Finding;
import dev.saltmill.service.bulk.plan.Survey;
import dev.saltmill.service.bulk.rows.Row;
import dev.saltmill.service.tuning.attack.Attacker;

/** Prints an audit as it goes, because the rejected rows of a large table may not fit in memory. */
sealed interface AuditReport permits TextReport, JsonReport {
  void rejected(Row row, Finding.Rejected rejection);

  void finish(Survey survey, TimeEstimate estimate, LeastWrongTime least, Attacker attacker);
}
