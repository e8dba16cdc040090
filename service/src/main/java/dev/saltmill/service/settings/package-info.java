/** What operators can set, as records, and their loader. Nothing that they name is opened here. */
@NullMarked
package dev.saltmill.service.settings;

import org.jspecify.annotations.NullMarked;
