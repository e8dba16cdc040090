/** Choosing parameters: what a hash costs here, and what it costs an attacker. */
@NullMarked
package dev.saltmill.service.tuning;

import org.jspecify.annotations.NullMarked;
