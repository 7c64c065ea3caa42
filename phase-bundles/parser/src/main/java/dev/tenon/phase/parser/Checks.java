package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;

/**
 * Java's own tests. Each is a guard until that has failed at its place, and from then on a rare
 * branch that throws. The methods say whether the path goes on, which it does not after a test that
 * is known to fail. Operands are named by their depth on the stack, where they are left refined.
 */
final class Checks {
  private static final Value[] NO_DETAILS = {};

  private Checks() {}

  static boolean nonNull(Parse parse, int depth) {
    Value object = parse.frame.peek(depth);
    if (object.type().isNonNull()) {
      return true;
    }
    Value holds = parse.builder.compare(Condition.NE, object, 0);
    return operand(parse, holds, Trap.Reason.NULL_CHECK, depth, Type.NON_NULL, NO_DETAILS);
  }

  /** Checks an array and the index above it. */
  static boolean element(Parse parse, int arrayDepth) {
    if (!nonNull(parse, arrayDepth)) {
      return false;
    }
    Value array = parse.frame.peek(arrayDepth);
    Value index = parse.frame.peek(arrayDepth - 1);
    Value holds = parse.builder.compare(Condition.ULT, index, Elements.lengthOf(parse, array));
    return operand(parse, holds, Trap.Reason.RANGE_CHECK, arrayDepth - 1, Type.INDEX, index, array);
  }

  /** Checks the length of a new array. */
  static boolean size(Parse parse, int depth) {
    Value length = parse.frame.peek(depth);
    Value holds = parse.builder.compare(Condition.GE, length, 0);
    return operand(parse, holds, Trap.Reason.SIZE_CHECK, depth, Type.LENGTH, length);
  }

  /** A check that refines nothing. The details are the operands of {@link Op#NEW_FAILURE}. */
  static boolean require(Parse parse, Value holds, Trap.Reason reason, Value... details) {
    if (holds.is(1)) {
      return true;
    }
    Trap bet = parse.bet(reason);
    return bet == null ? throwUnless(parse, holds, reason, details) : guard(parse, holds, bet);
  }

  /**
   * A check that shows something about a value, and leaves the frame alone.
   *
   * @return the refined value, or null if the path has ended
   */
  static @Nullable Value refine(
      Parse parse, Value holds, Trap.Reason reason, Value value, Type shown, Value... details) {
    if (!holds.is(1)) {
      Trap bet = parse.bet(reason);
      if (bet != null) {
        return guard(parse, holds, bet, value, shown);
      }
      if (!throwUnless(parse, holds, reason, details)) {
        return null;
      }
    } else if (value.type().isWithin(shown)) {
      return value;
    }
    return parse.builder.refine(value, shown);
  }

  /** Runs the current instruction in the interpreter unless the condition holds. */
  static boolean guard(Parse parse, Value holds, Trap trap) {
    if (holds.is(0)) {
      parse.builder.deoptimize(trap, parse.state());
      return false;
    }
    if (!holds.is(1)) {
      parse.builder.guard(holds, trap, parse.state());
    }
    return true;
  }

  /** The same, giving the refined value, or null if the path has ended. */
  static @Nullable Value guard(Parse parse, Value holds, Trap trap, Value value, Type shown) {
    if (holds.is(0)) {
      parse.builder.deoptimize(trap, parse.state());
      return null;
    }
    return parse.builder.guard(holds, trap, parse.state(), value, shown);
  }

  /**
   * Makes sure that a class may be used. The first time, the interpreter initializes it and the
   * method is compiled again. If it is still not ready then, its initializer is a long one.
   */
  static boolean initialized(Parse parse, JavaClass type) {
    // Whoever called a static method has passed this test for its class.
    if (type.isInitialized()
        || (type.equals(parse.method.holder()) && parse.method.is(JavaMethod.Trait.STATIC))) {
      return true;
    }
    Trap trap = parse.trap(Trap.Reason.UNINITIALIZED);
    Value ready =
        trap.speculation() == null
            ? parse.builder.opWith(Op.IS_INITIALIZED, type)
            : parse.builder.bool(false);
    return guard(parse, ready, trap);
  }

  /** Puts the outcome of a check on the stack, and says whether the path goes on. */
  static boolean sharpen(Parse parse, int depth, @Nullable Value refined) {
    if (refined != null) {
      parse.frame.sharpen(depth, refined);
    }
    return refined != null;
  }

  private static boolean operand(
      Parse parse, Value holds, Trap.Reason reason, int depth, Type shown, Value... details) {
    return sharpen(
        parse, depth, refine(parse, holds, reason, parse.frame.peek(depth), shown, details));
  }

  private static String exceptionFor(Trap.Reason reason) {
    return switch (reason) {
      case NULL_CHECK -> "java.lang.NullPointerException";
      case RANGE_CHECK -> "java.lang.ArrayIndexOutOfBoundsException";
      case CAST_CHECK -> "java.lang.ClassCastException";
      case STORE_CHECK -> "java.lang.ArrayStoreException";
      case ZERO_CHECK -> "java.lang.ArithmeticException";
      case SIZE_CHECK -> "java.lang.NegativeArraySizeException";
      default -> throw new IllegalArgumentException(reason + " is no check of Java's");
    };
  }

  /**
   * With its class known, the handler is found at once, and one that ignores the exception lets it
   * go unmade. A type check with no details is that of a receiver, and fails with a linkage error.
   */
  private static Type failureType(Parse parse, Trap.Reason reason, Value[] details) {
    return reason == Trap.Reason.CAST_CHECK && details.length == 0
        ? Type.NON_NULL
        : Type.exactly(parse.compilation.wellKnown(exceptionFor(reason)));
  }

  private static boolean throwUnless(
      Parse parse, Value holds, Trap.Reason reason, Value[] details) {
    Builder builder = parse.builder;
    Block onward = null;
    if (!holds.is(0)) {
      Block failing = builder.function().newBlock();
      onward = builder.function().newBlock();
      builder.branch(holds, new Edge(onward, 1 - Builder.RARE), new Edge(failing, Builder.RARE));
      builder.at(failing);
    }
    Exceptions.leaveIfWatched(parse);
    HeapObject standIn = parse.compilation.standIn(exceptionFor(reason));
    Value failure =
        standIn == null
            ? builder.append(
                Op.NEW_FAILURE, failureType(parse, reason, details), reason, parse.state(), details)
            : builder.function().literal(standIn);
    Exceptions.raise(parse, failure, onward == null ? 1 : Builder.RARE);
    if (onward != null) {
      builder.at(onward);
    }
    return onward != null;
  }
}
