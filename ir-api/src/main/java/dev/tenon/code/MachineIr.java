package dev.tenon.code;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * How a report reads a target's machine IR. The pass that selects may leave one in the unit if its
 * context {@linkplain dev.tenon.plugin.Context#listing asks}. It is read after each pass.
 */
@ConsumerType
@FunctionalInterface
public interface MachineIr {
  /** The machine IR as it is now, for people. The lines within a block are indented. */
  String text();
}
