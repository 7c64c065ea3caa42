package dev.tenon.target.aarch64.select;

import dev.tenon.plugin.Machine;

/**
 * What selection asks about a processor. Floats and NEON are always there.
 *
 * @param lse whether it has the atomic instructions of Armv8.1
 * @param a53Mac whether it has erratum 835769 of the Cortex-A53, where a 64-bit multiply-add right
 *     after an access may give a wrong result. A plain product never does.
 */
public record Features(boolean lse, boolean a53Mac) {
  public static final String LSE = "lse";
  public static final String A53_MAC = "a53mac";

  /** Those of a machine. */
  public static Features of(Machine machine) {
    return new Features(machine.features().contains(LSE), machine.features().contains(A53_MAC));
  }
}
