package dev.tenon.hotspot.lowering;

import dev.tenon.count.Counter;
import dev.tenon.count.Counters;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Position;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.Storage;

/** Counters. Every change of a cell is atomic and orders nothing, and there is no safepoint. */
final class Counting {
  private static final String ALIAS = "counters";

  private final Memory memory;
  private final Builder builder;
  private final Counters counters;

  Counting(Memory memory, Counters counters) {
    this.memory = memory;
    this.builder = memory.builder;
    this.counters = counters;
  }

  Value count(Instruction java) {
    return increment(java.operand(0), java.operand(1));
  }

  /** Counts a call that is about to be made, if the frontend asked for that. */
  void call(Position at) {
    HeapObject cells = counters.cellsOfCall(at.method(), at.bci());
    if (cells != null) {
      increment(builder.function().literal(cells), builder.i32(Counter.CALLED));
    }
  }

  /**
   * Walks the rows until one has the class, or is free and can be claimed. Rows are claimed in
   * order and never given back, so no class gets two.
   */
  void countClass(Instruction java) {
    Value cells = java.operand(0);
    Value klass = memory.klassBehind(java.operand(2));
    Access words = cellsFrom(Counter.CLASS_WORDS);
    Join found = new Join(builder);
    Block search = builder.function().newBlock();
    Value row = search.addParameter(Type.I32);
    builder.jump(search, builder.i32(0));

    builder.at(search);
    Value index = memory.scaled(row, Storage.LONG);
    Value word = memory.load(words, cells, index, Type.I64);
    found.arriveIf(builder.compare(Condition.EQ, word, klass), 0.8, row);
    Block free = builder.function().newBlock();
    builder.leaveIf(builder.compare(Condition.EQ, word, 0), Builder.RARE, free);
    Value next = builder.op(Op.ADD, row, 1);
    builder.leaveIf(builder.compare(Condition.LT, next, Counter.CLASS_ROWS), 0.9, search, next);
    found.arrive(builder.i32(Counter.CLASS_ROWS));

    builder.at(free);
    Value rival = builder.opWith(Op.CAS, words, cells, index, builder.i64(0), klass);
    builder.leaveIf(builder.compare(Condition.NE, rival, 0), Builder.RARE, search, row);
    leave(java.operand(2), java.operand(1), row);
    found.arrive(row);

    increment(cells, found.finishWithValue());
  }

  /** Stores the class for readers. The slot is written once, so there is no old value to log. */
  private void leave(Value mirror, Value newClasses, Value row) {
    int base = memory.layout.arrayBase(Storage.REF);
    Access slot = Access.plain(memory.layout.onHeap(Storage.REF), base, ALIAS);
    Value index = memory.scaled(row, Storage.REF);
    memory.store(slot, newClasses, index, memory.encode(mirror));
    new Barriers(memory).afterWrite(newClasses, index, base, mirror);
  }

  private Value increment(Value cells, Value cell) {
    Value index = memory.scaled(cell, Storage.LONG);
    return builder.opWith(Op.FETCH_ADD, cellsFrom(0), cells, index, builder.i64(1));
  }

  private Access cellsFrom(int first) {
    int offset = memory.layout.arrayBase(Storage.LONG) + first * Long.BYTES;
    return new Access(Storage.LONG, offset, ALIAS, Ordering.OPAQUE);
  }
}
