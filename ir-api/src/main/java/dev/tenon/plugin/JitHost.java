package dev.tenon.plugin;

import java.util.Set;

/** A virtual machine that asks for methods to be compiled, and runs the code. */
public interface JitHost {
  String name();

  Machine machine();

  /** The properties that a pipeline must have given the IR by its end. */
  Set<String> requires();

  /**
   * Starts a compilation.
   *
   * @param request what the virtual machine sent, which only the host understands
   * @throws Declined if the method is not for this compiler
   */
  Compilation begin(Object request);
}
