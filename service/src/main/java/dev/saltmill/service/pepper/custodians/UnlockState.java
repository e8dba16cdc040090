package dev.saltmill.service.pepper.custodians;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/** Whether a replica's pepper is open, and how far its custodians have got. */
public record UnlockState(
    boolean unlocked,
    int threshold,
    List<String> custodians,
    @Schema(description = "Who has given a password so far, right or wrong.")
        List<String> submitted,
    @Schema(
            description =
                "Whether this call completed a quorum, or gave a recovery key, that did not work.")
        boolean failed) {}
