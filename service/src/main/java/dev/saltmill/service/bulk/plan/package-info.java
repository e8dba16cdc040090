/** What a run would do to each row, and the totals of that. Nothing here hashes or writes. */
@NullMarked
package dev.saltmill.service.bulk.plan;

import org.jspecify.annotations.NullMarked;
