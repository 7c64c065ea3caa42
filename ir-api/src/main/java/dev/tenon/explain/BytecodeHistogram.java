package dev.tenon.explain;

import java.lang.classfile.Opcode;
import org.osgi.annotation.versioning.ProviderType;

/** Adds up what the frontend makes of each kind of bytecode. Any thread may add. */
@ProviderType
public interface BytecodeHistogram {
  /**
   * One bytecode has been parsed.
   *
   * @param built the instructions that were added for it
   * @param folded those that were not, since a constant or another value does as well
   */
  void add(Opcode opcode, int built, int folded);
}
