package dev.tenon.ir;

import dev.tenon.model.JavaMethod;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A Java call that is about to be built, and that an inliner or an intrinsic may build in its own
 * way. Whoever does so starts where the builder stands, and ends every path with {@link #returns},
 * {@link #raises}, {@link #invoke} or a deoptimization.
 */
public final class CallSite {
  private final Builder builder;
  private final Invocation invocation;
  private final Value[] arguments;
  private final Type resultType;
  private final FrameState state;
  private final @Nullable Block handler;
  private final double frequency;
  private final Join results;

  /**
   * Describes a call at the builder's position.
   *
   * @param arguments the non-null receiver, if any, and all arguments
   * @param state the state before the invoke bytecode
   * @param handler a block whose one parameter takes the call's exceptions; null if they leave the
   *     function
   * @param frequency how often the call runs for each entry of the compiled function
   */
  public CallSite(
      Builder builder,
      Invocation invocation,
      Value[] arguments,
      Type resultType,
      FrameState state,
      @Nullable Block handler,
      double frequency) {
    this.builder = builder;
    this.invocation = invocation;
    this.arguments = arguments;
    this.resultType = resultType;
    this.state = state;
    this.handler = handler;
    this.frequency = frequency;
    this.results = new Join(builder);
  }

  /**
   * Offers an invoke instruction to be built anew. If the expansion says true, the instruction is
   * gone, and the builder stands after what replaced it, or nowhere if that never returns.
   *
   * @param expansion builds the call and says true, or builds nothing and says false
   */
  public static boolean rebuild(
      Instruction invoke, Builder builder, double frequency, Predicate<CallSite> expansion) {
    Instruction next = Objects.requireNonNull(invoke.next());
    Block handler = null;
    Value exception = null;
    if (next.op() == Op.CATCH) {
      handler = builder.function().newBlock();
      exception = handler.addParameter(Type.NON_NULL);
    }
    CallSite site =
        new CallSite(
            builder.before(invoke),
            invoke.attribute(Invocation.class),
            invoke.operands(),
            invoke.type(),
            invoke.requiredState(),
            handler,
            frequency);
    if (!expansion.test(site)) {
      return false;
    }
    builder.replace(invoke, site.finish());
    if (handler != null && exception != null) {
      boolean returns = builder.isReachable();
      Block pad = next.edge(1).target();
      Instruction caught = pad.first();
      if (caught != null && caught.op() == Op.EXCEPTION) {
        caught.replaceWith(exception);
        caught.remove();
      }
      handler.absorb(pad);
      Block from = next.block();
      next.remove();
      Builder after = new Builder(builder.function()).at(from);
      after.jump(next.edge(0).target(), next.edge(0).arguments());
      if (returns) {
        builder.before(from.terminator());
      }
    }
    return true;
  }

  /**
   * The same bytecode as a more definite call, on a path that gets a share of the executions. It
   * has this site's handler, but results of its own: {@link #finish} it, then pass them on.
   */
  public CallSite variant(Invocation changed, Value[] changedArguments, double share) {
    return new CallSite(
        builder, changed, changedArguments, resultType, state, handler, frequency * share);
  }

  /** The builder with which to build in place of the call. */
  public Builder builder() {
    return builder;
  }

  /** What is called, and how. */
  public Invocation invocation() {
    return invocation;
  }

  /** The invocation's method. */
  public JavaMethod method() {
    return invocation.method();
  }

  /** One of the arguments. A receiver comes first. */
  public Value argument(int index) {
    return arguments[index].current();
  }

  /** A copy of the receiver and the arguments. */
  public Value[] arguments() {
    Value[] copy = new Value[arguments.length];
    for (int i = 0; i < copy.length; i++) {
      copy[i] = argument(i);
    }
    return copy;
  }

  /** What is known of the result. */
  public Type resultType() {
    return resultType;
  }

  /** The state before the invoke bytecode, for guards that come before any effect. */
  public FrameState state() {
    return state;
  }

  /** The state that those of an inlined callee are chained to. Each call makes a new one. */
  public FrameState callerState() {
    return state.duringCall(invocation.slots());
  }

  /** Where exceptions go, or null if they leave the function. */
  public @Nullable Block handler() {
    return handler;
  }

  /** How often the call runs for each entry of the compiled function. */
  public double frequency() {
    return frequency;
  }

  /** Ends the current path with the call's result, which is null for a void call. */
  public void returns(@Nullable Value result) {
    results.arrive(result);
  }

  /** Ends the current path with the result if the condition holds, and goes on otherwise. */
  public void returnsIf(Value condition, double probability, @Nullable Value result) {
    results.arriveIf(condition, probability, result);
  }

  /** Ends the current path with a non-null exception. */
  public void raises(Value exception) {
    if (handler == null) {
      builder.exit(Op.UNWIND, exception);
    } else {
      builder.jump(handler, exception);
    }
  }

  /** Ends the current path by really making the call, and gives the invoke instruction. */
  public Instruction invoke() {
    Instruction call = builder.append(Op.INVOKE, resultType, invocation, state, arguments());
    if (handler != null) {
      builder.catchInto(handler);
    }
    returns(call.kind() == Kind.VOID ? null : call);
    return call;
  }

  /**
   * Moves the builder to where the returning paths meet; it stays nowhere if there is none.
   *
   * @return the result, or null if there is none
   */
  public @Nullable Value finish() {
    return results.finish();
  }
}
