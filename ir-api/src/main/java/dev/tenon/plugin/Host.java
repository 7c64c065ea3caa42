package dev.tenon.plugin;

import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** Says what classes, objects and calls look like, and takes the code. */
@ProviderType
public interface Host {
  /** The name by which its {@linkplain Linkage linkages} and its own phases refer to it. */
  String name();

  /** The properties that a pipeline must have given the IR by its end. */
  Set<String> requires();

  /** Whether its code can count what it does, in its compilations' {@code counters}. */
  default boolean hasCounters() {
    return false;
  }
}
