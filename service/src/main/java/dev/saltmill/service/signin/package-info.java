/** A secret on its way to an answer. Start at {@link dev.saltmill.service.signin.SignIns}. */
@NullMarked
package dev.saltmill.service.signin;

import org.jspecify.annotations.NullMarked;
