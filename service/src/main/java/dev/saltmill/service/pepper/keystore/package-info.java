/** What any keystore of pepper keys must do, and the usual one: a PKCS#12 file. */
@NullMarked
package dev.saltmill.service.pepper.keystore;

import org.jspecify.annotations.NullMarked;
