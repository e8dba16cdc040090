package dev.saltmill;

/**
 * What an upgrade would do, known without any hashing.
 *
 * @param changes whether the string would change
 * @param length the length of the resulting string
 */
public record UpgradePlan(boolean changes, int length, Job<Upgrade> job) {}
