/** How the API refuses: RFC 9457 problems with a stable code. */
@NullMarked
package dev.saltmill.service.http.problems;

import org.jspecify.annotations.NullMarked;
