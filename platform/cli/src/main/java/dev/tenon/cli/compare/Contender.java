package dev.tenon.cli.compare;

import dev.tenon.cli.child.Launcher;
import org.jspecify.annotations.Nullable;

/**
 * A compiler to measure.
 *
 * @param launcher how Tenon is started, or null for C2
 */
public record Contender(String name, @Nullable Launcher launcher) {
  public static final Contender C2 = new Contender("C2", null);
}
