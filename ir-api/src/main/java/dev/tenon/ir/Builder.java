package dev.tenon.ir;

import dev.tenon.ir.fold.Folding;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds instructions to a function, folding them and numbering them within the block as it goes. So
 * what a method returns may be a constant or an older value.
 *
 * <p>The builder stands at the end of an open block, before an instruction, or, after a terminator,
 * nowhere. Control flow may be built before an instruction too: the rest of the block is then set
 * aside until {@link #resume} or {@link #replace}.
 *
 * <p>Arrays of operands are taken over, not copied.
 */
public final class Builder {
  /** The probability of a path that is only there to be correct. */
  public static final double RARE = 1e-5;

  /** A rule builds its result, to which more rules apply. This keeps a chain off the stack. */
  private static final int MOST_NESTED_RULES = 16;

  private final Function function;

  /** Made when first needed. Many builders number nothing. */
  private @Nullable Recent recent;

  private int stamp;
  private int nestedRules;
  private int built;
  private int folded;
  private @Nullable Block block;
  private @Nullable Instruction cursor;
  private @Nullable Block setAside;
  private @Nullable Position origin;

  /** A builder that stands nowhere. */
  public Builder(Function function) {
    this.function = function;
  }

  /** The function that it builds in. */
  public Function function() {
    return function;
  }

  /** How many instructions it has added. */
  public int built() {
    return built;
  }

  /** How many it was asked for and left out, since a constant or another value does as well. */
  public int folded() {
    return folded;
  }

  /** Goes to the end of a block that has no terminator yet. */
  public Builder at(Block open) {
    if (cursor != null) {
      leave();
    }
    block = open;
    stamp++;
    return this;
  }

  /** Goes before an instruction. Whatever was set aside and not resumed is dropped. */
  public Builder before(Instruction instruction) {
    block = instruction.block();
    cursor = instruction;
    setAside = null;
    origin = instruction.origin;
    stamp++;
    return this;
  }

  /** Gives a {@linkplain Instruction#position position} to what is built from now on. */
  public void locate(@Nullable Position position) {
    origin = position;
  }

  /** Gives what is built from now on the position that an instruction was given, if any. */
  public void locateLike(Instruction model) {
    origin = model.origin;
  }

  /** Whether the builder stands somewhere. */
  public boolean isReachable() {
    return block != null;
  }

  /** The block that it stands in. It is a fault to ask while it stands nowhere. */
  public Block block() {
    return Objects.requireNonNull(block, "the builder stands nowhere");
  }

  /** Stops building the current block, and returns it open. */
  public Block leave() {
    Block left = block();
    if (cursor != null) {
      setAside = left.splitBefore(cursor);
      cursor = null;
    }
    block = null;
    return left;
  }

  /**
   * Puts back what was set aside, after what has been built since, and stands before it. If the
   * builder stands nowhere, that code has become unreachable.
   */
  public void resume() {
    if (setAside != null && block != null) {
      cursor = setAside.first();
      block.absorb(setAside);
    }
    setAside = null;
  }

  /** Resumes, and removes the instruction that the builder was put before in favour of a value. */
  public void replace(Instruction instruction, @Nullable Value result) {
    resume();
    if (result != null && instruction.kind() != Kind.VOID) {
      instruction.replaceWith(result);
    }
    if (cursor == instruction) {
      cursor = instruction.next();
    }
    instruction.remove();
  }

  /** Adds an instruction exactly as given, with no folding, numbering or narrowing of its type. */
  public Instruction append(
      Op op, Type type, @Nullable Object attribute, @Nullable FrameState state, Value... operands) {
    Instruction instruction = function.create(op, type, attribute, state, operands);
    instruction.origin = origin;
    block().link(instruction, cursor);
    built++;
    return instruction;
  }

  /**
   * Adds an instruction unless it folds. The methods below are short forms of this one.
   *
   * @param type what the caller knows about the result, to which the operands may add
   */
  public Value emit(
      Op op, Type type, @Nullable Object attribute, @Nullable FrameState state, Value... operands) {
    Instruction instruction = function.create(op, type, attribute, state, operands);
    instruction.origin = origin;
    Value simpler = simplify(instruction);
    if (simpler != null) {
      return leftOutFor(simpler);
    }
    if (instruction.effect() == Effect.NONE) {
      recent = recent == null ? new Recent() : recent;
      Instruction earlier = recent.findOrAdd(instruction, stamp);
      if (earlier != null) {
        return leftOutFor(earlier);
      }
    }
    block().link(instruction, cursor);
    built++;
    return instruction;
  }

  /** The steps by which a rule gets to its result are not counted. */
  private Value leftOutFor(Value replacement) {
    folded += nestedRules == 0 ? 1 : 0;
    return replacement;
  }

  /**
   * Narrows an instruction's type from its operands, and looks for something simpler that does the
   * same, which is built at the builder's position.
   *
   * @return the value to use instead, or null to keep the instruction. A void instruction that has
   *     nothing left to do gives some constant.
   */
  public @Nullable Value simplify(Instruction instruction) {
    nestedRules++;
    Value simpler = nestedRules > MOST_NESTED_RULES ? null : Folding.simplify(instruction, this);
    nestedRules--;
    return simpler;
  }

  /** An op with no attribute or state, whose operands imply the kind of its result. */
  public Value op(Op op, Value... operands) {
    return opWith(op, null, operands);
  }

  /** An op with no state, whose attribute and operands imply the kind of its result. */
  public Value opWith(Op op, @Nullable Object attribute, Value... operands) {
    Kind kind = op.resultKind(attribute, operands);
    if (kind == null) {
      throw new IllegalArgumentException(op.mnemonic() + " needs to be told its result's type");
    }
    return emit(op, Type.of(kind), attribute, null, operands);
  }

  /** A binary op whose right operand is an integer constant of the kind that the op takes. */
  public Value op(Op op, Value left, long right) {
    boolean count = op.operandLetters().charAt(1) == 'i';
    return op(op, left, constant(count ? Kind.I32 : left.kind(), right));
  }

  /** A conversion that has to be told the kind of its result. */
  public Value convert(Op op, Kind kind, Value operand) {
    return emit(op, Type.of(kind), null, null, operand);
  }

  /** See {@link Function#constant(Kind, long)}. */
  public Constant constant(Kind kind, long bits) {
    return function.constant(kind, bits);
  }

  /** The constant for an {@code int}. */
  public Constant i32(int value) {
    return constant(Kind.I32, value);
  }

  /** The constant for a {@code long}. */
  public Constant i64(long value) {
    return constant(Kind.I64, value);
  }

  /** The {@code i1} constant for a truth value. */
  public Constant bool(boolean value) {
    return constant(Kind.I1, value ? 1 : 0);
  }

  /** The {@code i1} that tells whether the condition holds between two values of one kind. */
  public Value compare(Condition condition, Value left, Value right) {
    return emit(Op.CMP, Type.I1, condition, null, left, right);
  }

  /** Compares with an integer constant; for a reference, zero stands for null. */
  public Value compare(Condition condition, Value left, long right) {
    return compare(condition, left, constant(left.kind(), right));
  }

  /** The opposite of an {@code i1}. */
  public Value not(Value condition) {
    return op(Op.XOR, condition, bool(true));
  }

  /** The value, with what is known about it from here on. */
  public Value refine(Value value, Type known) {
    return emit(Op.REFINE, value.type().intersection(known), null, null, value);
  }

  /** Deoptimizes unless the condition holds. */
  public void guard(Value condition, Trap trap, FrameState state) {
    emit(Op.GUARD, Type.VOID, trap, state, condition);
  }

  /** Deoptimizes unless the condition holds, and gives the value with what that shows about it. */
  public Value guard(Value condition, Trap trap, FrameState state, Value value, Type shown) {
    return emit(Op.GUARD, value.type().intersection(shown), trap, state, condition, value);
  }

  /** Ends the block with any terminator, exactly as given. The builder then stands nowhere. */
  public Instruction terminate(
      Op op,
      @Nullable Object attribute,
      @Nullable FrameState state,
      Value[] operands,
      Edge... edges) {
    Block ended = leave();
    Instruction terminator = function.create(op, Type.VOID, attribute, state, operands);
    terminator.origin = origin;
    ended.link(terminator, null);
    ended.connect(edges);
    built++;
    return terminator;
  }

  /** Ends the block with a return or an unwind. */
  public void exit(Op op, Value... operands) {
    terminate(op, null, null, operands);
  }

  /** Ends the block by handing over to the interpreter, which goes on from the state. */
  public void deoptimize(Trap trap, FrameState state) {
    terminate(Op.DEOPTIMIZE, trap, state, new Value[0]);
  }

  /** Ends the block with a jump, which passes one argument for each of the target's parameters. */
  public void jump(Block target, Value... arguments) {
    terminate(Op.JUMP, null, null, new Value[0], new Edge(target, 1, arguments));
  }

  /** Ends the block with a branch; or, on a constant, with a jump that leaves one edge unused. */
  public void branch(Value condition, Edge ifTrue, Edge ifFalse) {
    if (condition.current() instanceof Constant known) {
      Edge taken = known.is(1) ? ifTrue : ifFalse;
      jump(taken.target(), taken.arguments());
    } else {
      terminate(Op.BRANCH, null, null, new Value[] {condition}, ifTrue, ifFalse);
    }
  }

  /**
   * Leaves for a block if the condition holds, and goes on otherwise. If it is known to hold, what
   * is built next is unreachable, and harmless.
   */
  public void leaveIf(Value condition, double probability, Block target, Value... arguments) {
    if (!condition.is(0)) {
      Block onward = function.newBlock();
      branch(
          condition, new Edge(target, probability, arguments), new Edge(onward, 1 - probability));
      block = onward; // What was numbered so far still dominates.
    }
  }

  /**
   * Ends the block after an instruction that may throw, sends its exception to the handler's one
   * parameter, and goes on along the normal path.
   */
  public void catchInto(Block handler) {
    Block normal = function.newBlock();
    Block pad = function.newBlock();
    terminate(Op.CATCH, null, null, new Value[0], new Edge(normal, 1 - RARE), new Edge(pad, RARE));
    at(pad).jump(handler, append(Op.EXCEPTION, Type.NON_NULL, null, null));
    at(normal);
  }
}
