/** One JSON dialect for the server and the commands. */
@NullMarked
package dev.saltmill.service.json;

import org.jspecify.annotations.NullMarked;
