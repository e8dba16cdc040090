/** User collections in MongoDB. */
@NullMarked
package dev.saltmill.service.bulk.mongo;

import org.jspecify.annotations.NullMarked;
