package dev.tenon.target.x86.asm;

/** Atomic exchanges between memory and a register, in all four sizes. Each is a full fence. */
public enum Atomic {
  XCHG(false, 0x87),
  XADD(true, 0x0FC1),
  CMPXCHG(true, 0x0FB1);

  final boolean needsLock;
  final int opcode;

  Atomic(boolean needsLock, int opcode) {
    this.needsLock = needsLock;
    this.opcode = opcode;
  }
}
