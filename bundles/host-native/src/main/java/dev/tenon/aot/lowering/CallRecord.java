package dev.tenon.aot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * The few words, in the frame of the function that C has called, by which all functions below it
 * report what does not fit a register. Each gets its address as a first argument. That address also
 * tells how much stack they have taken.
 */
record CallRecord(Builder builder, Value address) {
  static final FrameArea AREA = new FrameArea("calls", 16);

  private static final String ALIAS = "call record";

  /** What a callee has left there. */
  enum Word {
    /** Zero, but between a failure and the handler that catches it. */
    CODE,
    /** Of a result that is a reference, whose address is returned. */
    LENGTH,
    KLASS;

    Access access() {
      return Access.plain(Storage.INT, ordinal() * Integer.BYTES, ALIAS);
    }
  }

  Value get(Word word) {
    return builder.opWith(Op.LOAD, word.access(), address, builder.i64(0));
  }

  void set(Word word, Value value) {
    builder.opWith(Op.STORE, word.access(), address, builder.i64(0), value);
  }
}
