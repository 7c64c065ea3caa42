package dev.tenon.code;

import dev.tenon.ir.Callee;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Position;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place in machine code that the host patches or records. More kinds may be added. */
public sealed interface Site {
  /** Where the instruction starts. */
  int offset();

  /** A place with a name that host and linkage agree on, such as an entry point. */
  record Mark(int offset, String name) implements Site {}

  /** A call or jump to other code. It returns, if at all, to offset + size. */
  record Call(int offset, int size, Callee callee, @Nullable Safepoint safepoint) implements Site {}

  /** The instruction of a poll that traps when the thread has to stop. */
  record Poll(int offset, Safepoint safepoint) implements Site {}

  /** An access that stands in for a null check. If it faults, the code goes on elsewhere. */
  record Fault(int offset, int continuation, Safepoint safepoint) implements Site {}

  /** Where the code goes on when the call that returns to this offset throws. */
  record Handler(int offset, int handler) implements Site {}

  /** An instruction whose immediate is to be this full or narrow reference to an object. */
  record Reference(int offset, Constant constant) implements Site {}

  /**
   * Bytes that a linker completes.
   *
   * @param offset where those bytes start, which may be inside an instruction
   * @param type as the machine's ELF supplement numbers it
   * @param symbol the name of one of this function's marks, or else of a function or an object
   */
  record Relocation(int offset, int type, String symbol, long addend) implements Site {}

  /**
   * What the bytes up to the next note are, for a listing. Of two at one offset the last counts.
   */
  record Note(int offset, String text) implements Site {}

  /**
   * Where the code up to the next such site comes from, for a listing or a profiler. Of two at one
   * offset the last counts.
   *
   * @param position null for code of the compiler's own, such as a prologue or a spill
   * @param value the id of the instruction of the IR that it was selected for, or {@link #NO_VALUE}
   */
  record Source(int offset, @Nullable Position position, int value) implements Site {
    /** The value of code that was selected for no instruction. */
    public static final int NO_VALUE = -1;
  }

  /**
   * What an unwinder finds of the frame, from this offset up to the next such site.
   *
   * @param frameBytes how far the stack pointer is below where it was before the call
   * @param saved for each register that the frame holds for the caller, by its number in DWARF, how
   *     far below that same place it lies. A return address that the call pushed is left out.
   */
  record Unwind(int offset, int frameBytes, Map<Integer, Integer> saved) implements Site {}
}
