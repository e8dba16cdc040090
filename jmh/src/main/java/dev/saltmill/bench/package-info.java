/** Benchmarks. docs/performance.md has their methods and results. */
@NullMarked
package dev.saltmill.bench;

import org.jspecify.annotations.NullMarked;
