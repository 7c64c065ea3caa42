package dev.tenon.codegen.link;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** One of a target's registers. */
@ConsumerType
public interface MachineRegister {
  /** The register's number in machine IR. */
  int number();

  /** The registers as a set of machine IR, with a bit for each. */
  static long setOf(List<? extends MachineRegister> registers) {
    long set = 0;
    for (MachineRegister register : registers) {
      set |= 1L << register.number();
    }
    return set;
  }
}
