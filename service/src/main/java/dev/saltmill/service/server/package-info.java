/** The Spring application: wiring, start-up, and what is common to every route. */
@NullMarked
package dev.saltmill.service.server;

import org.jspecify.annotations.NullMarked;
