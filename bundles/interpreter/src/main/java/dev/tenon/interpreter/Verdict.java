package dev.tenon.interpreter;

import org.jspecify.annotations.Nullable;

/**
 * How a changed function stands to its {@link Baseline}.
 *
 * @param compared on how many inputs the two were seen to do the same
 * @param mismatch the first input on which they disagree, with both outcomes; null if there is none
 * @param uncompared why some input could not be compared; null if all could
 */
public record Verdict(int compared, @Nullable String mismatch, @Nullable String uncompared) {}
