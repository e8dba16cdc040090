/** Bounds on what a peer, with a key or without, can make the server hold. */
@NullMarked
package dev.saltmill.service.http.connections;

import org.jspecify.annotations.NullMarked;
