/** What operators can set, and what follows from it on this machine. */
@NullMarked
package dev.saltmill.service.settings;

import org.jspecify.annotations.NullMarked;
