/** The OpenAPI document. */
@NullMarked
package dev.saltmill.service.http.description;

import org.jspecify.annotations.NullMarked;
