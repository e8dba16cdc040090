/** Argon2 on the C core: loading it, its memory, and the steps around its kernels. */
@NullMarked
package dev.saltmill.internal.nativecore;

import org.jspecify.annotations.NullMarked;
