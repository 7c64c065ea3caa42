package dev.tenon.codegen.select;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * How far down its block a load may move, and which accesses can stand in for a null check.
 *
 * <pre>guard(p != null); x = load(p + 12)   =>   x = load(p + 12), which faults on null</pre>
 *
 * <p>That delays the guard, so only arithmetic may lie between the two: another guard would be
 * overtaken, and another load may be safe only because of this one.
 */
final class Accesses {
  private final int faultingBytes;
  private final @Nullable Instruction[] nullChecks;

  /** For each instruction, how many before it write memory or may move objects. */
  private final int[] barriersBefore;

  /** For each instruction, how many before it are more than arithmetic. */
  private final int[] eventsBefore;

  Accesses(Function function, int faultingBytes) {
    this.faultingBytes = faultingBytes;
    nullChecks = new Instruction[function.valueCount()];
    barriersBefore = new int[function.valueCount()];
    eventsBefore = new int[function.valueCount()];
    for (Block block : function.blocks()) {
      scan(block);
    }
  }

  /** The guard that this load or store can stand in for, or null. */
  @Nullable Instruction nullCheck(Instruction access) {
    return nullChecks[access.id()];
  }

  /** Whether a load, with its null check if it has one, can become part of a later instruction. */
  boolean canSink(Instruction load, Instruction user) {
    if (load.effect() == Effect.WRITES || !isUndisturbed(load, user)) {
      return false;
    }
    Instruction guard = nullCheck(load);
    // A machine instruction has room for one state.
    return guard == null
        || (isNext(load, user) && (user.state() == null || user.state() == guard.state()));
  }

  /** Whether nothing between the two can write memory or move an object. */
  boolean isUndisturbed(Instruction first, Instruction second) {
    return first.block() == second.block()
        && barriersBefore[first.id()] == barriersBefore[second.id()];
  }

  /** Whether there is only arithmetic between an access and a later instruction. */
  boolean isNext(Instruction access, Instruction user) {
    return access.block() == user.block()
        && eventsBefore[access.id()] + 1 == eventsBefore[user.id()];
  }

  private void scan(Block block) {
    int barriers = 0;
    int events = 0;
    Instruction lastEvent = null;
    for (Instruction next = block.first(); next != null; next = next.next()) {
      barriersBefore[next.id()] = barriers;
      eventsBefore[next.id()] = events;
      Effect effect = next.effect();
      if (next.op() != Op.LOAD && !next.op().isVectorAccess() && effect.isRemovable()) {
        continue;
      }
      if (lastEvent != null && faultsIfFails(next, lastEvent)) {
        nullChecks[next.id()] = lastEvent;
      }
      lastEvent = next;
      events++;
      if (next.op() != Op.GUARD && !effect.isRemovable()) {
        barriers++;
      }
    }
  }

  private boolean faultsIfFails(Instruction access, Instruction guard) {
    if (guard.op() != Op.GUARD || (access.op() != Op.LOAD && access.op() != Op.STORE)) {
      return false;
    }
    Value tested = testedForNull(guard.operand(0));
    if (tested == null || !(access.operand(1) instanceof Constant index)) {
      return false;
    }
    long offset = index.bits() + access.attribute(Access.class).offset();
    return offset >= 0 && offset < faultingBytes && origin(access.operand(0)) == origin(tested);
  }

  /** The reference that is null exactly when the condition is false, if there is one. */
  private static @Nullable Value testedForNull(Value condition) {
    Condition wanted = Condition.NE;
    Value test = condition;
    if (test instanceof Instruction not && not.op() == Op.XOR && not.operand(1).is(1)) {
      wanted = Condition.EQ;
      test = not.operand(0);
    }
    return test instanceof Instruction compare
            && compare.op() == Op.CMP
            && compare.attribute() == wanted
            && compare.operand(1).type().isNull()
        ? compare.operand(0)
        : null;
  }

  /** Looks through a decompression that is a plain shift, and so keeps null at address zero. */
  private static Value origin(Value reference) {
    return reference instanceof Instruction decompress
            && decompress.op() == Op.DECOMPRESS
            && decompress.attribute(Compression.class).base() == 0
        ? decompress.operand(0)
        : reference;
  }
}
