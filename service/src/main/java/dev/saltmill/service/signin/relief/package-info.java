/** Server relief: challenges, enrolment tickets and proofs. */
@NullMarked
package dev.saltmill.service.signin.relief;

import org.jspecify.annotations.NullMarked;
