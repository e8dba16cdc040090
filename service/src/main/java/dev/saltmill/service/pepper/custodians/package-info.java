/** Sharing the keystore's password among people. */
@NullMarked
package dev.saltmill.service.pepper.custodians;

import org.jspecify.annotations.NullMarked;
