package dev.tenon.phase.parser;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.lang.classfile.Opcode;
import org.jspecify.annotations.Nullable;

/**
 * {@code checkcast} and {@code instanceof}. What the profile says about the object is guarded
 * first, after which the test itself often folds.
 */
final class TypeTests {
  private static final double NULL_SHARE = 0.1;

  private TypeTests() {}

  static void build(Parse parse, Opcode opcode) {
    Builder builder = parse.builder;
    JavaClass type = parse.bytecode.classAt(parse.bci());
    boolean casts = opcode == Opcode.CHECKCAST;
    if (type == null) {
      // Null passes without resolving the class, so it may be all that ever comes by.
      Value isNull = builder.compare(Condition.EQ, parse.frame.peek(1), 0);
      if (Checks.guard(parse, isNull, parse.trap(Trap.Reason.UNRESOLVED))) {
        parse.frame.drop(1);
        parse.frame.push(builder.constant(casts ? Kind.REF : Kind.I32, 0));
      }
      return;
    }
    parse.counting.typeTest(parse, type);
    Type wanted = Type.object(type, false, Type.Nullness.MAYBE);
    Type known = parse.frame.peek(1).type();
    if (!known.isWithin(wanted) && !known.exact() && !applyProfile(parse, type)) {
      return;
    }
    if (!casts) {
      test(parse, type);
    } else if (!parse.frame.peek(1).type().isWithin(wanted)) {
      unlessNull(parse, type, null);
    }
  }

  private static void test(Parse parse, JavaClass type) {
    Builder builder = parse.builder;
    Value is = builder.opWith(Op.INSTANCE_OF, type, parse.frame.peek(1));
    Condition tested = Branches.followingTest(parse);
    if (tested == Condition.NE || tested == Condition.EQ) {
      Branches.fork(parse, tested == Condition.NE ? is : builder.not(is), 1);
    } else {
      parse.frame.drop(1);
      parse.frame.push(
          builder.emit(Op.FROM_BOOL, Arithmetic.narrowed(Storage.BOOLEAN), null, null, is));
    }
  }

  /** The one class that a mature profile saw at the current instruction, if there was just one. */
  static @Nullable JavaClass onlyClassSeen(Parse parse) {
    Profile.Types types = parse.profile.isMature() ? parse.profile.types(parse.bci()) : null;
    return types != null && types.complete() && types.shares().size() == 1
        ? types.shares().getFirst().type()
        : null;
  }

  /**
   * Guards what the profile says about the top of the stack, which is about to be tested for a
   * type. Says whether the path goes on.
   */
  static boolean applyProfile(Parse parse, JavaClass tested) {
    Value object = parse.frame.peek(1);
    boolean neverNull =
        object.type().nullness() == Type.Nullness.MAYBE
            && parse.profile.isMature()
            && !parse.profile.maySeeNull(parse.bci());
    // Not a null check: at an array store, that reason belongs to the array.
    Trap nullBet = neverNull ? parse.bet(Trap.Reason.UNREACHED) : null;
    if (nullBet != null) {
      Value holds = parse.builder.compare(Condition.NE, object, 0);
      if (!Checks.sharpen(parse, 1, Checks.guard(parse, holds, nullBet, object, Type.NON_NULL))) {
        return false;
      }
    }
    // The test for a class with no subtypes is already the cheapest there is.
    JavaClass seen = tested.isLeaf() ? null : onlyClassSeen(parse);
    boolean possible = seen != null && Type.exactly(seen).isWithin(object.type());
    Trap bet = possible ? parse.bet(Trap.Reason.TYPE_PROFILE) : null;
    return seen == null || bet == null || unlessNull(parse, seen, bet);
  }

  /**
   * Lets null pass, and checks any other object on top of the stack.
   *
   * @param exactly the bet that its class is the very type; null for an ordinary cast
   */
  private static boolean unlessNull(Parse parse, JavaClass type, @Nullable Trap exactly) {
    Builder builder = parse.builder;
    Value object = parse.frame.peek(1);
    if (object.type().isNonNull()) {
      return Checks.sharpen(parse, 1, check(parse, object, type, exactly));
    }
    Join join = new Join(builder);
    join.arriveIf(builder.compare(Condition.EQ, object, 0), NULL_SHARE, null);
    if (check(parse, builder.refine(object, Type.NON_NULL), type, exactly) != null) {
      join.arrive(null);
    }
    join.finish();
    if (!builder.isReachable()) {
      return false;
    }
    Type shown = Type.object(type, exactly != null, Type.Nullness.MAYBE);
    return Checks.sharpen(parse, 1, builder.refine(object, shown));
  }

  private static @Nullable Value check(
      Parse parse, Value object, JavaClass type, @Nullable Trap exactly) {
    Builder builder = parse.builder;
    if (exactly != null) {
      Value holds = builder.opWith(Op.HAS_CLASS, type, object);
      return Checks.guard(parse, holds, exactly, object, Type.exactly(type));
    }
    Value holds = builder.opWith(Op.INSTANCE_OF, type, object);
    Type shown = Type.object(type, false, Type.Nullness.NEVER);
    Value mirror = builder.function().literal(type.mirror());
    return Checks.refine(parse, holds, Trap.Reason.CAST_CHECK, object, shown, object, mirror);
  }
}
