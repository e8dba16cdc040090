/** The report on how strong the hashes of a table are. */
@NullMarked
package dev.saltmill.service.bulk.audit;

import org.jspecify.annotations.NullMarked;
