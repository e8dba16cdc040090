/** Upgrading the rows of any source, and undoing that. */
@NullMarked
package dev.saltmill.service.bulk.upgrade;

import org.jspecify.annotations.NullMarked;
