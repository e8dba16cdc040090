/** The keystore that is a PKCS#11 token, reached through a JVM of its own. */
@NullMarked
package dev.saltmill.service.pepper.token;

import org.jspecify.annotations.NullMarked;
