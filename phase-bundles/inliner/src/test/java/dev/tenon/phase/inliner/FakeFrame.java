package dev.tenon.phase.inliner;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Invocation.Dispatch;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a scripted body is built with: it stands in for the parser's work on one method. */
final class FakeFrame {
  final Builder builder;

  private final JavaMethod method;
  private final Value[] arguments;
  private final @Nullable FrameState caller;
  private final Predicate<CallSite> calls;
  private @Nullable Block handler;
  private double frequency;
  private int bci;

  /** The frame of the compiled method, whose calls stay instructions. */
  FakeFrame(Builder builder, JavaMethod method, Value argument) {
    this.builder = builder;
    this.method = method;
    this.arguments = new Value[] {argument};
    this.caller = null;
    this.calls = _ -> false;
    this.frequency = 1;
  }

  FakeFrame(CallSite site, Predicate<CallSite> calls) {
    this.builder = site.builder();
    this.method = site.method();
    this.arguments = site.arguments();
    this.caller = site.callerState();
    this.calls = calls;
    this.handler = site.handler();
    this.frequency = site.frequency();
  }

  Value argument(int index) {
    return arguments[index];
  }

  /** Calls the method, by the bytecode that suits it, on this frame's first argument. */
  @Nullable Value call(JavaMethod callee) {
    return call(callee, arguments[0]);
  }

  @Nullable Value call(JavaMethod callee, Value... operands) {
    Dispatch virtual = callee.holder().isInterface() ? Dispatch.INTERFACE : Dispatch.VIRTUAL;
    Dispatch dispatch = callee.is(JavaMethod.Trait.STATIC) ? Dispatch.STATIC : virtual;
    CallSite site =
        new CallSite(
            builder,
            new Invocation(callee, dispatch, callee.holder(), operands.length),
            operands,
            Type.of(callee.result()),
            new FrameState(method, bci++, FrameState.Mode.BEFORE, operands.clone(), 0, 0, caller),
            handler,
            frequency);
    if (!calls.test(site)) {
      site.invoke();
    }
    return site.finish();
  }

  /** Makes a call with this probability, and gives zero. */
  Value sometimes(double probability, JavaMethod callee) {
    Join join = new Join(builder);
    Value hash = builder.op(Op.PEEK_HASH, arguments[0]);
    join.arriveIf(builder.compare(Condition.EQ, hash, 0), 1 - probability, null);
    double outer = frequency;
    frequency *= probability;
    call(callee);
    frequency = outer;
    join.arrive(null);
    join.finish();
    return builder.i32(0);
  }

  /** Gives the result of a call, or -1 if it throws. */
  Value catching(JavaMethod callee) {
    Block outer = handler;
    Block caught = builder.function().newBlock();
    caught.addParameter(Type.NON_NULL);
    handler = caught;
    Value result = call(callee);
    handler = outer;
    Join join = new Join(builder);
    join.arrive(result);
    builder.at(caught);
    join.arrive(builder.i32(-1));
    return join.finishWithValue();
  }

  void poll() {
    FrameState state =
        new FrameState(method, bci++, FrameState.Mode.BEFORE, new Value[0], 0, 0, caller);
    builder.append(Op.POLL, Type.VOID, null, state);
  }

  /** Throws the first argument. */
  @Nullable Value raise() {
    if (handler == null) {
      builder.exit(Op.UNWIND, arguments[0]);
    } else {
      builder.jump(handler, arguments[0]);
    }
    return null;
  }

  /** A method handle or member name that leads to the target. */
  Value handle(JavaMethod target) {
    return builder.function().constant(Kind.REF, new Handle(target));
  }

  private record Handle(JavaMethod invocationTarget) implements HeapObject {
    @Override
    public JavaClass type() {
      return invocationTarget.holder();
    }

    @Override
    public String name() {
      return "handle." + invocationTarget.name();
    }

    @Override
    public int length() {
      return -1;
    }

    @Override
    public @Nullable Object constantElement(int index) {
      return null;
    }

    @Override
    public @Nullable JavaClass mirrored() {
      return null;
    }
  }
}
