/** User tables in the files that other systems export. */
@NullMarked
package dev.saltmill.service.bulk.shapes;

import org.jspecify.annotations.NullMarked;
