/** The way into the server: who is calling, whether they may, and what they sent. */
@NullMarked
package dev.saltmill.service.http;

import org.jspecify.annotations.NullMarked;
