/** Studies of what hashes cost on this machine, from the command line and over HTTP. */
@NullMarked
package dev.saltmill.service.tuning.bench;

import org.jspecify.annotations.NullMarked;
