/** Where the pepper keys are kept: a PKCS#12 file or a PKCS#11 token. */
@NullMarked
package dev.saltmill.service.pepper.keystore;

import org.jspecify.annotations.NullMarked;
