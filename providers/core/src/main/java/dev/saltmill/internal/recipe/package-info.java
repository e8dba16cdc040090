/** Home-made schemes, written as one bounded expression. docs/recipes.md has the notation. */
@NullMarked
package dev.saltmill.internal.recipe;

import org.jspecify.annotations.NullMarked;
