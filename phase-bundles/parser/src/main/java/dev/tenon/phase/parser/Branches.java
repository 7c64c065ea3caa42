package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.phase.parser.flow.Node;
import java.lang.classfile.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * Jumps, conditional branches and subroutines. Only the live side of a folded test is followed, and
 * a side that a mature profile never saw is left to the interpreter.
 */
final class Branches {
  /** In the order of the opcodes, for each family of branches. */
  private static final Condition[] CONDITIONS = {
    Condition.EQ, Condition.NE, Condition.LT, Condition.GE, Condition.GT, Condition.LE
  };

  private Branches() {}

  static void branch(Parse parse, Opcode opcode) {
    Builder builder = parse.builder;
    Frame frame = parse.frame;
    switch (opcode) {
      case GOTO, GOTO_W -> parse.flowTo(parse.node.successor(0), frame, 1);
      case IFNULL -> fork(parse, builder.compare(Condition.EQ, frame.peek(1), 0), 1);
      case IFNONNULL -> fork(parse, builder.compare(Condition.NE, frame.peek(1), 0), 1);
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE ->
          fork(parse, builder.compare(condition(opcode), frame.peek(1), 0), 1);
      default -> {
        if (comparesValues(parse)) {
          builder.deoptimize(parse.trap(Trap.Reason.VALUE_IDENTITY), parse.state());
        } else {
          fork(parse, builder.compare(condition(opcode), frame.peek(2), frame.peek(1)), 2);
        }
      }
    }
  }

  /** A flat array makes copies of its elements, so their addresses tell nothing. */
  private static boolean comparesValues(Parse parse) {
    Type left = parse.frame.peek(2).type();
    Type right = parse.frame.peek(1).type();
    return !left.isNull() && !right.isNull() && (isValue(parse, left) || isValue(parse, right));
  }

  private static boolean isValue(Parse parse, Type type) {
    JavaClass bound = type.bound();
    return bound != null && parse.compilation.layouts().flatLayout(bound) != null;
  }

  private static Condition condition(Opcode opcode) {
    return CONDITIONS[(opcode.bytecode() - Opcode.IFEQ.bytecode()) % CONDITIONS.length];
  }

  /** How the next instruction compares this one's result with zero, if it is such a branch. */
  static @Nullable Condition followingTest(Parse parse) {
    int next = parse.code.next(parse.bci());
    if (next == parse.node.end()) {
      return null;
    }
    Opcode opcode = parse.code.opcode(next);
    return switch (opcode) {
      case IFEQ, IFNE, IFLT, IFGE, IFGT, IFLE -> condition(opcode);
      default -> null;
    };
  }

  /**
   * Ends the node with its conditional branch, which is the current instruction or fused with it.
   *
   * @param operandSlots what the current instruction pops
   */
  static void fork(Parse parse, Value jumps, int operandSlots) {
    Node node = parse.node;
    if (parse.bci() != node.last()) {
      parse.meter.fused(parse.code.opcode(node.last()));
    }
    parse.counting.branch(parse, jumps);
    if (jumps instanceof Constant) {
      parse.frame.drop(operandSlots);
      parse.flowTo(node.successor(jumps.is(1) ? 0 : 1), parse.frame, 1);
      return;
    }
    double seen = parse.profile.taken(node.last());
    boolean oneSided = (seen == 0 || seen == 1) && parse.odds.isTelling(node);
    Trap bet = oneSided ? parse.bet(Trap.Reason.UNREACHED) : null;
    if (bet != null) {
      guard(parse, jumps, seen == 1, bet, operandSlots);
      return;
    }
    parse.frame.drop(operandSlots);
    Builder builder = parse.builder;
    double taken = parse.odds.taken(node);
    Block ifTrue = builder.function().newBlock();
    Block ifFalse = builder.function().newBlock();
    Edge jump = new Edge(ifTrue, taken);
    Edge fall = new Edge(ifFalse, 1 - taken);
    if (jumps instanceof Instruction not && not.op() == Op.XOR && not.operand(1).is(1)) {
      builder.branch(not.operand(0), fall, jump);
    } else {
      builder.branch(jumps, jump, fall);
    }
    builder.at(ifTrue);
    follow(parse, jumps, true, parse.frame.copy(), taken);
    builder.at(ifFalse);
    follow(parse, jumps, false, parse.frame, 1 - taken);
  }

  private static void follow(
      Parse parse, Value jumps, boolean outcome, Frame frame, double probability) {
    Node target = parse.node.successor(outcome ? 0 : 1);
    frame.prune(target);
    Fact fact = Fact.of(jumps, outcome, frame);
    if (fact != null) {
      fact.sharpen(frame, parse.builder.refine(fact.value(), fact.shown()), parse.builder);
    }
    parse.flowTo(target, frame, probability);
  }

  /** The guard's state runs the branch again, so that the profile learns of the other side. */
  private static void guard(Parse parse, Value jumps, boolean outcome, Trap bet, int operandSlots) {
    Builder builder = parse.builder;
    FrameState state = parse.state();
    Node target = parse.node.successor(outcome ? 0 : 1);
    Frame frame = parse.frame;
    frame.drop(operandSlots);
    frame.prune(target);
    Value holds = outcome ? jumps : builder.not(jumps);
    Fact fact = Fact.of(jumps, outcome, frame);
    if (fact == null) {
      builder.guard(holds, bet, state);
    } else {
      fact.sharpen(frame, builder.guard(holds, bet, state, fact.value(), fact.shown()), builder);
    }
    parse.flowTo(target, frame, 1);
  }

  static void callSubroutine(Parse parse) {
    parse.frame.push(parse.builder.i32(parse.node.end()));
    parse.flowTo(parse.node.successor(0), parse.frame, 1);
  }

  /** Nearly always there is one successor. Among several, the return address decides. */
  static void leaveSubroutine(Parse parse) {
    Builder builder = parse.builder;
    Node node = parse.node;
    int last = node.successorCount() - 1;
    for (int i = 0; i <= last && builder.isReachable(); i++) {
      Node target = node.successor(i);
      Value here =
          i == last
              ? builder.bool(true)
              : builder.compare(Condition.EQ, Moves.local(parse), target.start());
      flowIf(parse, here, target, parse.frame.copy(), 0.5);
    }
  }

  /** Leaves for a node if the condition holds, and goes on unless it is known to. */
  static void flowIf(Parse parse, Value condition, Node target, Frame frame, double probability) {
    Builder builder = parse.builder;
    if (condition.is(1)) {
      parse.flowTo(target, frame, 1);
    } else if (!condition.is(0)) {
      Block side = builder.function().newBlock();
      builder.leaveIf(condition, probability, side);
      Block onward = builder.leave();
      builder.at(side);
      Fact fact = Fact.of(condition, true, frame);
      if (fact != null) {
        fact.sharpen(frame, builder.refine(fact.value(), fact.shown()), builder);
      }
      parse.flowTo(target, frame, probability);
      parse.frequency *= 1 - probability;
      builder.at(onward);
    }
  }
}
