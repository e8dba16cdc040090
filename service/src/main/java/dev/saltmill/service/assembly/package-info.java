/** Turns settings into the library, its keys, the database and the server. */
@NullMarked
package dev.saltmill.service.assembly;

import org.jspecify.annotations.NullMarked;
