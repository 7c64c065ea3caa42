package dev.tenon.plugin;

import java.util.Set;

/**
 * The processor that code is compiled for.
 *
 * @param architecture {@code x86-64} or {@code aarch64}
 * @param features in lower case, such as {@code sse4_1}, {@code avx2}, {@code bmi2}, {@code popcnt}
 */
public record Machine(String architecture, Set<String> features) {}
