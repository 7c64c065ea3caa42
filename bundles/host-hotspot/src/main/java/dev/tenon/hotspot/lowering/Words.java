package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;

/**
 * Handles the elements of an array a word at a time, in {@link Lane}s. Addresses are raw, and they,
 * offsets and sizes are {@code I64}.
 *
 * <p>The machine is little-endian and takes unaligned accesses.
 */
final class Words implements Chunks {
  static final int BYTES = Long.BYTES;

  final Builder builder;
  private final Memory memory;

  Words(Memory memory) {
    this.memory = memory;
    this.builder = memory.builder;
  }

  @Override
  public int bytes() {
    return BYTES;
  }

  @Override
  public Value load(Value address, Value at) {
    return load(Storage.LONG, address, at);
  }

  Value load(Storage storage, Value address, Value at) {
    return memory.load(storage, address, at, 0, Access.ANY);
  }

  void store(Storage storage, Value address, Value at, Value value) {
    memory.store(Access.plain(storage, 0, Access.ANY), address, at, value);
  }

  /** The size of so many elements. */
  Value size(Lane lane, Value count) {
    return builder.op(Op.SHL, builder.op(Op.ZEXT, count), lane.scale);
  }

  /** The index of the element that has the byte at this offset. */
  Value index(Lane lane, Value at) {
    return builder.op(Op.TRUNC, builder.op(Op.USHR, at, lane.scale));
  }

  @Override
  public Value repeat(Lane lane, Value element) {
    Value wide = element.kind().bits() < Long.SIZE ? builder.op(Op.ZEXT, element) : element;
    return builder.op(Op.MUL, builder.op(Op.AND, wide, -1L >>> -lane.bits), lane.ones);
  }

  @Override
  public Value unequal(Value left, Value right) {
    return builder.op(Op.XOR, left, right);
  }

  @Override
  public Value negative(Value word) {
    return builder.op(Op.AND, word, Lane.BYTE.signs());
  }

  /** Takes two shifts, since one cannot drop all 64 bits. */
  @Override
  public Value inOddPart(Value hits, Value size) {
    Value rest = builder.op(Op.XOR, oddBits(size), Long.SIZE - 1);
    return builder.op(Op.USHR, builder.op(Op.USHR, hits, 1), rest);
  }

  @Override
  public Value first(Value hits) {
    return builder.op(Op.USHR, builder.op(Op.ZEXT, builder.op(Op.TRAILING_ZEROS, hits)), 3);
  }

  /** Sets the top bit of those lanes. No carry leaves a lane. */
  @Override
  public Value equal(Lane lane, Value left, Value right) {
    Value word = unequal(left, right);
    long rest = ~lane.signs();
    Value carried = builder.op(Op.ADD, builder.op(Op.AND, word, rest), rest);
    return builder.op(Op.XOR, builder.op(Op.OR, builder.op(Op.OR, carried, word), rest), -1);
  }

  /** The bits in the odd part of a size, which whole words leave over: up to 56. */
  Value oddBits(Value size) {
    return builder.op(Op.SHL, builder.op(Op.AND, builder.op(Op.TRUNC, size), BYTES - 1), 3);
  }

  @Override
  public Value loadInflated(Value address, Value at) {
    Value bytes = builder.op(Op.ZEXT, load(Storage.INT, address, at));
    Value pairs = builder.op(Op.AND, blend(bytes, Op.SHL, Lane.CHAR), Lane.CHAR.evenLanes());
    return builder.op(Op.AND, blend(pairs, Op.SHL, Lane.BYTE), Lane.BYTE.evenLanes());
  }

  /** The chars of a word, none above 255, as the bytes of an int. */
  Value compressed(Value chars) {
    Value pairs = builder.op(Op.AND, blend(chars, Op.USHR, Lane.BYTE), Lane.CHAR.evenLanes());
    return builder.op(Op.TRUNC, blend(pairs, Op.USHR, Lane.CHAR));
  }

  /** A word together with itself moved by one lane. */
  private Value blend(Value word, Op shift, Lane lane) {
    return builder.op(Op.OR, word, builder.op(shift, word, lane.bits));
  }
}
