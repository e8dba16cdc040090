/** Files that hold secrets, or that must never be seen half written. */
@NullMarked
package dev.saltmill.service.files;

import org.jspecify.annotations.NullMarked;
