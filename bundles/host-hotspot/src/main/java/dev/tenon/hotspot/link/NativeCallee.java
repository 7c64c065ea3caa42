package dev.tenon.hotspot.link;

import dev.tenon.ir.Callee;

/** Code of the VM, called with the C convention. */
public record NativeCallee(String name, long address, Route route) implements Callee {
  /** What the callee may do, and so how it has to be called. */
  public enum Route {
    /** A function, anywhere in memory, that reaches no safepoint. It takes just the operands. */
    LEAF,
    /**
     * Logs a reference for G1's marking, unless it is null. A stub that preserves every register
     * does that, and calls the function with the thread and the entry only if the log is full.
     */
    OLD_VALUE,
    /** Likewise logs the address of a card that has been dirtied. */
    CARD,
    /**
     * A function that takes the thread and then the operands, and may stop at a safepoint. It is
     * called through a stub that makes the stack walkable, and preserves what a Java call does. A
     * result of kind {@code REF} is taken from {@code JavaThread::_vm_result_oop}, which is then
     * cleared.
     */
    RUNTIME,
    /** A leaf or other code in the code cache, which a near call or jump reaches. */
    BLOB
  }

  @Override
  public boolean mayThrow() {
    return false;
  }
}
