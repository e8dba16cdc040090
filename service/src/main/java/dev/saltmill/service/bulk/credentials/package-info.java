/** The way into Saltmill's own store, and the way out. */
@NullMarked
package dev.saltmill.service.bulk.credentials;

import org.jspecify.annotations.NullMarked;
