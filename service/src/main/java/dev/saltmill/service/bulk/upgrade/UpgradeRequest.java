package dev.saltmill.service.bulk.upgrade;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What the operator asked an upgrade to do. Each field is the option of that name.
 *
 * @param shard as it was typed, such as 0/8
 */
public record UpgradeRequest(
    @Nullable Path out,
    boolean apply,
    @Nullable Path journal,
    boolean undo,
    @Nullable String shard,
    @Nullable String checkId) {}
