/** Estimates of what guessing a stolen hash costs. */
@NullMarked
package dev.saltmill.service.tuning.attack;

import org.jspecify.annotations.NullMarked;
