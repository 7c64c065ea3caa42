package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Builds code that writes a C string into a frame area, from literals and numbers. */
final class FrameText {
  /** Room for any of our names and messages, and for the last store's overhang. */
  private static final int BYTES = 72;

  private final Memory memory;
  private final Builder builder;
  private final Value start;
  private Value cursor;

  FrameText(Memory memory, String area) {
    this.memory = memory;
    this.builder = memory.builder;
    this.start = builder.opWith(Op.FRAME_ADDRESS, new FrameArea(area, BYTES));
    this.cursor = start;
  }

  FrameText literal(String text) {
    ByteBuffer bytes =
        ByteBuffer.allocate(text.length() + Long.BYTES).order(ByteOrder.nativeOrder());
    bytes.put(text.getBytes(StandardCharsets.US_ASCII));
    for (int offset = 0; offset < text.length(); offset += Long.BYTES) {
      memory.store(Storage.LONG, cursor, offset, Memory.FRAME, builder.i64(bytes.getLong(offset)));
    }
    cursor = builder.op(Op.ADD, cursor, text.length());
    return this;
  }

  /** Appends an {@code int} in decimal. */
  FrameText decimal(Value number) {
    put(cursor, builder.i32('-')); // The digits overwrite it unless the number is negative.
    Value firstDigit =
        builder.op(Op.ADD, cursor, builder.op(Op.ZEXT, builder.op(Op.USHR, number, 31)));
    Value magnitude = builder.op(Op.ABS, builder.op(Op.SEXT, number));
    cursor = eachDigit(magnitude, firstDigit, false);
    eachDigit(magnitude, cursor, true);
    return this;
  }

  /**
   * Steps an address once for each digit, the last digit first: forwards to measure, or backwards
   * to write. Gives the address reached.
   */
  private Value eachDigit(Value magnitude, Value from, boolean write) {
    Block loop = builder.function().newBlock();
    Value rest = loop.addParameter(Type.I64);
    Value at = loop.addParameter(Type.I64);
    builder.jump(loop, magnitude, from);
    builder.at(loop);
    Value next = builder.op(Op.ADD, at, write ? -1 : 1);
    if (write) {
      put(next, builder.op(Op.ADD, builder.op(Op.TRUNC, builder.op(Op.REM, rest, 10)), '0'));
    }
    Value tens = builder.op(Op.DIV, rest, 10);
    builder.leaveIf(builder.compare(Condition.NE, tens, 0), 0.5, loop, tens, next);
    return next;
  }

  /** Ends the string, and gives its address. */
  Value finish() {
    put(cursor, builder.i32(0));
    return start;
  }

  private void put(Value address, Value character) {
    memory.store(Storage.BYTE, address, 0, Memory.FRAME, character);
  }
}
