package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import java.util.Map;

/**
 * What is known about code beyond its machine IR.
 *
 * @param xnack whether page faults may be replayed
 * @param called whether it is a function, whose caller may have left accesses in flight
 * @param offsets where each instruction was in the bytes, by identity, if it was decoded
 */
record Origin(boolean xnack, boolean called, int accumulators, Map<Instruction, Integer> offsets) {
  static Origin ofMachineIr(Kernel kernel) {
    return new Origin(kernel.chip().has(Feature.XNACK), false, 0, Map.of());
  }
}
