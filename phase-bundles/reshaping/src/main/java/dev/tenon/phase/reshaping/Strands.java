package dev.tenon.phase.reshaping;

import dev.tenon.ir.Block;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * Saves registers where a row of vector ops has many vectors to work on. Ops that feed each other
 * form a <em>strand</em>, and the strands are put one after the other. The halves of a split vector
 * then need their temporaries in turn, and not at once.
 *
 * <pre>a0 = load; a1 = load; s0 += a0 * a0; s1 += a1 * a1
 * =>   a0 = load; s0 += a0 * a0; a1 = load; s1 += a1 * a1</pre>
 *
 * Ops move only down, and past nothing that writes or has a frame state.
 */
final class Strands {
  /**
   * With fewer vectors from outside, the order as written fits 16 registers or is not the cause.
   */
  private static final int CROWDED = 10;

  /** An op of the row. Its links lead to the first op of its strand. */
  private static final class Member {
    final Instruction op;
    final int place;
    Member link = this;

    Member(Instruction op, int place) {
      this.op = op;
      this.place = place;
    }

    Member first() {
      Member first = this;
      while (first.link != first) {
        first.link = first.link.link;
        first = first.link;
      }
      return first;
    }
  }

  private final List<Member> row = new ArrayList<>(0);
  private final IdentityHashMap<Value, Member> members = new IdentityHashMap<>(0);

  /** The ids of the vectors that the row takes from outside, constants apart. */
  private final BitSet inputs = new BitSet(0);

  private int changes;

  private Strands() {}

  /** Gives the number of rows that it has put in another order. */
  static int separate(Function function) {
    Strands strands = new Strands();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.kind().isVector() && isMovable(at)) {
          strands.add(at);
        } else if (!strands.row.isEmpty() && strands.endsRow(at)) {
          strands.finish();
        }
      }
    }
    return strands.changes;
  }

  private static boolean isMovable(Instruction at) {
    return at.op() != Op.VECTOR_CONSTANT && isQuiet(at);
  }

  private static boolean isQuiet(Instruction at) {
    return at.effect() == Effect.NONE || at.effect() == Effect.READS;
  }

  private void add(Instruction op) {
    Member member = new Member(op, row.size());
    for (int i = 0; i < op.operandCount(); i++) {
      Value operand = op.operand(i);
      Member source = members.get(operand);
      if (source != null) {
        join(source.first(), member.first());
      } else if (operand.kind().isVector() && !operand.is(Op.VECTOR_CONSTANT)) {
        inputs.set(operand.id());
      }
    }
    row.add(member);
    members.put(op, member);
  }

  private static void join(Member one, Member other) {
    if (one.place < other.place) {
      other.link = one;
    } else {
      one.link = other;
    }
  }

  private boolean endsRow(Instruction at) {
    for (int i = 0; i < at.operandCount(); i++) {
      if (members.containsKey(at.operand(i))) {
        return true;
      }
    }
    return !isQuiet(at);
  }

  private void finish() {
    if (inputs.cardinality() >= CROWDED) {
      List<Member> sorted = new ArrayList<>(row);
      sorted.sort(Comparator.comparingInt(member -> member.first().place));
      if (!sorted.equals(row)) {
        Instruction end = Objects.requireNonNull(row.getLast().op.next());
        sorted.forEach(member -> member.op.moveBefore(end));
        changes++;
      }
    }
    row.clear();
    members.clear();
    inputs.clear();
  }
}
