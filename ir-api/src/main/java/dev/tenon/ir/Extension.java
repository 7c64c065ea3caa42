package dev.tenon.ir;

import dev.tenon.plugin.Machine;

/**
 * An op that a plug-in adds. The plug-in must lower it before instructions are selected, unless it
 * {@linkplain #belongsTo belongs to the target}.
 */
public record Extension(String name, Effect effect) {
  /**
   * Whether it is the target's own, which its name shows: {@code gcn.barrier}. Such an op stays
   * until selection. The host {@code native} gives it the address of the elements or fields for
   * each reference that it takes. If it gives an array, of an exact class, then its first operand
   * is the length, and from lowering on it gives the address.
   */
  public boolean belongsTo(Machine machine) {
    return name.startsWith(machine.architecture() + ".");
  }
}
