package dev.tenon.hotspot.link;

import dev.tenon.code.MachineCode;
import java.util.function.Supplier;

/** The running VM's layouts, flags and entry points, by their names in its JVMCI tables. */
public interface Vm {
  /** The offset of a C++ field, such as {@code JavaThread::_anchor}. */
  int offset(String field);

  /** The value of a static C++ field, such as {@code CompilerToVM::Data::cardtable_shift}. */
  long value(String field);

  /** A C++ constant, such as {@code markWord::klass_shift}. */
  long constant(String name);

  /** The address of a C function, such as {@code JVMCIRuntime::monitorenter}. */
  long address(String function);

  /** A numeric flag. */
  long flag(String name);

  /** A boolean flag. */
  boolean isSet(String flag);

  /**
   * The address of a runtime stub, which is built the first time that a linkage asks for its name.
   * It is installed unless the process has one of the same name and content. A call in it needs no
   * safepoint: the host records an empty one for each that walks the stack.
   */
  long stub(String name, Supplier<MachineCode> code);
}
