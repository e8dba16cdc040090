/** The pepper's keys: where they are kept, and how they are added and retired. */
@NullMarked
package dev.saltmill.service.pepper;

import org.jspecify.annotations.NullMarked;
