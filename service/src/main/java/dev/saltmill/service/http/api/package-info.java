/** The routes under /v1 and their bodies. A controller parses, and hands on. */
@NullMarked
package dev.saltmill.service.http.api;

import org.jspecify.annotations.NullMarked;
