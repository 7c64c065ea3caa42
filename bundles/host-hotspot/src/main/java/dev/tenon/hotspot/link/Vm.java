package dev.tenon.hotspot.link;

/** The running VM's layouts, flags and entry points, by their names in its JVMCI tables. */
public interface Vm {
  /** The offset of a C++ field, such as {@code JavaThread::_anchor}. */
  int offset(String field);

  /** The value of a static C++ field, such as {@code CompilerToVM::Data::cardtable_shift}. */
  long value(String field);

  /** Whether the VM has this static field. Some exist on one kind of machine only. */
  boolean has(String field);

  /** A C++ constant, such as {@code markWord::klass_shift}. */
  long constant(String name);

  /** The address of a C function, such as {@code JVMCIRuntime::monitorenter}. */
  long address(String function);

  /** A numeric flag. */
  long flag(String name);

  /** A boolean flag. */
  boolean isSet(String flag);
}
