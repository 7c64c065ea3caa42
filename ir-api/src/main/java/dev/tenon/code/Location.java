package dev.tenon.code;

import dev.tenon.ir.Constant;

/** Where a value is at a safepoint. More kinds may be added. */
public sealed interface Location {
  /** A general or a floating-point register, by the number that instructions encode. */
  record Register(boolean isFloat, int number) implements Location {}

  /**
   * Memory at a distance from the stack pointer. At the frame's size or beyond, it is an incoming
   * argument in the caller's frame.
   */
  record Stack(int offset) implements Location {}

  /** Nowhere, because the value is this constant. */
  record Known(Constant constant) implements Location {}
}
