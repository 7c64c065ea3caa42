package dev.tenon.model;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A method's verified code, with what its instructions refer to.
 *
 * <p>Constant pool operands in {@link #bytes} are the host's own business: ask by bytecode index.
 * Asking runs none of the program's code, and in a running program loads no class. An answer of
 * null means that the reference is not resolved yet, or that resolving it throws.
 */
@ProviderType
public interface Bytecode {
  /**
   * An entry of the exception table.
   *
   * @param end the first index past the covered range
   * @param catchesAll whether it has no catch type
   * @param type the catch type; null if there is none or it is not loaded
   */
  record Handler(int start, int end, int target, boolean catchesAll, @Nullable JavaClass type) {}

  /**
   * What an invoke instruction calls.
   *
   * <p>For {@code invokedynamic} and signature-polymorphic calls the method is the adapter that
   * they were linked to, which may be static whatever the opcode. In every case the instruction
   * pops the method's parameters, less the appendix.
   *
   * @param method for {@code invokespecial}, the very method to run
   * @param referenced the class that the instruction names, which may be a subtype of the holder
   * @param appendix a last argument that is not on the operand stack
   */
  record Call(JavaMethod method, JavaClass referenced, @Nullable HeapObject appendix) {}

  /** The instructions, with standard opcodes only. Not to be changed. */
  byte[] bytes();

  /** How many slots its local variables take. */
  int maxLocals();

  /** How many slots its operand stack takes at most. */
  int maxStack();

  /** The exception table, in order. */
  List<Handler> handlers();

  /** The class named by the {@code new}, cast, test or array allocation at this index. */
  @Nullable JavaClass classAt(int bci);

  /** The field named by the get or put at this index. */
  @Nullable JavaField fieldAt(int bci);

  /** The call at this index. */
  @Nullable Call callAt(int bci);

  /** The literal that the {@code ldc} at this index pushes, dynamic constants included. */
  @Nullable Object literalAt(int bci);

  /**
   * The locals in which the interpreter keeps a live reference when it reaches this index. On-stack
   * replacement must read no other local as a reference.
   */
  BitSet referenceLocals(int bci);
}
