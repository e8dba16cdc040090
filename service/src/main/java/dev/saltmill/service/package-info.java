/** The entry point of the jar. */
@NullMarked
package dev.saltmill.service;

import org.jspecify.annotations.NullMarked;
