/** What every part may use: refusals, JSON, owner-only files and the terminal. */
@NullMarked
package dev.saltmill.service.common;

import org.jspecify.annotations.NullMarked;
