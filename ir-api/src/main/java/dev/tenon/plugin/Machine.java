package dev.tenon.plugin;

import java.util.Set;

/**
 * The processor that code is compiled for.
 *
 * @param architecture {@code x86-64} or {@code aarch64}
 * @param features in lower case, such as {@code sse4_1}, {@code avx2}, {@code bmi2}, {@code popcnt}
 * @param vectorBytes the widest vector that the host lets code keep in a register, whatever the
 *     features allow
 */
public record Machine(String architecture, Set<String> features, int vectorBytes) {
  /** A processor whose host sets no limit on vectors. */
  public Machine(String architecture, Set<String> features) {
    this(architecture, features, Integer.MAX_VALUE);
  }
}
