/** Who is calling, and what they may do. */
@NullMarked
package dev.saltmill.service.callers;

import org.jspecify.annotations.NullMarked;
