package dev.tenon.interpreter;

import dev.tenon.ir.Callee;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.Objects;

/**
 * What other code does: calls, extensions, and the frame that on-stack replacement takes over.
 *
 * <p>Unless the run's {@link Meanings} know better, a call is opaque. It sees its arguments and all
 * shared memory, changes that memory, and then returns or throws, as the seed decides.
 */
final class CallOps {
  private static final int CALLS_FOR_EACH_THROW = 6;

  private CallOps() {}

  static void define(Rules rules) {
    rules.gives(Op.INVOKE, open(CallOps::invoke));
    rules.gives(Op.CALL, open(CallOps::lowCall));
    rules.gives(Op.EXTENSION, open(step -> opaque(step, step.attribute(Extension.class))));
    rules.gives(Op.ROUTINE, open(CallOps::routine));
    rules.does(Op.REGISTER_FINALIZER, CallOps::registerFinalizer);
    rules.gives(Op.OSR_LOCAL, open(step -> saved(step, Type.of(step.kind()), "local ")));
    rules.gives(Op.OSR_LOCK, CallOps::takeOverLock);
    rules.does(Op.OSR_END, step -> step.trace().note("frees the saved frame", step.operands()));
  }

  /** A rule that applies only if the run was given no meaning for the instruction. */
  private static Rules.Rule open(Rules.Rule opaque) {
    return step -> {
      FrameState state = step.instruction().state();
      if (state != null) {
        step.trace().pass(state);
      }
      Run run = step.run();
      Datum given = run.meanings.apply(step.instruction(), step.operands(), run.memory);
      return given == null ? opaque.apply(step) : given;
    };
  }

  private static Datum invoke(Step step) {
    JavaMethod method = step.attribute(Invocation.class).method();
    Type result =
        method.result() == Storage.BOOLEAN
            ? Type.range(Kind.I32, 0, 1)
            : Type.declared(method.result(), method.resultType());
    return call(step, target(step), result);
  }

  /** A call is known by the method that it selects, so that binding it changes nothing. */
  private static String target(Step step) {
    Invocation call = step.attribute(Invocation.class);
    JavaMethod method = call.method();
    if (call.dispatch() == Invocation.Dispatch.STATIC) {
      return method.fullName();
    }
    ExactClass receiver = step.object(0).type();
    if (call.dispatch() == Invocation.Dispatch.DIRECT || method.is(JavaMethod.Trait.BOUND)) {
      return method.fullName();
    }
    JavaMethod selected = receiver.derived() ? null : receiver.named().select(method);
    return selected == null ? "what overrides " + method.fullName() : selected.fullName();
  }

  private static Datum lowCall(Step step) {
    return call(step, step.attribute(Callee.class).name(), Type.of(step.kind()));
  }

  private static Datum call(Step step, String callee, Type result) {
    step.trace().publish("calls " + callee, step.operands(), step.instruction().state());
    Heap heap = step.heap();
    heap.letOthersWrite();
    if (step.instruction().mayThrow()
        && heap.dice("call " + heap.epoch()).nextInt(CALLS_FOR_EACH_THROW) == 0) {
      JavaClass throwable = step.world().wellKnown("java.lang.Throwable");
      Type exception = Type.object(throwable, false, Type.Nullness.NEVER);
      ControlOps.raise(step, heap.current(exception, "exception"));
      return Datum.NONE;
    }
    return result.kind() == Kind.VOID ? Datum.NONE : heap.current(result, "result");
  }

  /** A routine works on layouts, which the class model lacks. So it counts as an extension. */
  private static Datum routine(Step step) {
    Routine routine = step.attribute(Routine.class);
    if (routine.result() != Kind.F64) {
      return opaque(step, new Extension(routine.name(), routine.effect()));
    }
    double x = step.operand(0).asDouble();
    return Datum.of(
        switch (routine) {
          case SIN -> Math.sin(x);
          case COS -> Math.cos(x);
          case TAN -> Math.tan(x);
          case TANH -> Math.tanh(x);
          case CBRT -> Math.cbrt(x);
          case EXP -> Math.exp(x);
          case LOG -> Math.log(x);
          case LOG10 -> Math.log10(x);
          case POW -> Math.pow(x, step.last().asDouble());
          default -> throw new IllegalArgumentException(routine + " has no meaning");
        });
  }

  /** An extension does all that its effect allows. */
  private static Datum opaque(Step step, Extension extension) {
    Type type = Type.of(step.kind());
    if (extension.effect() == Effect.WRITES) {
      return call(step, extension.name(), type);
    }
    if (extension.effect() == Effect.CHECKS) {
      step.trace().note("checks " + extension.name(), step.operands());
    }
    if (step.kind() == Kind.VOID) {
      return Datum.NONE;
    }
    if (extension.effect() == Effect.ALLOCATES && step.kind() == Kind.REF) {
      JavaClass bound = step.instruction().type().bound();
      JavaClass made = bound == null ? step.world().wellKnown("java.lang.Object") : bound;
      return Datum.reference(step.heap().allocate(made, made.isArray() ? 0 : -1));
    }
    Snapshot seen = Snapshot.looking(step.heap());
    String topic = extension.name() + seen.names(step.operands());
    return extension.effect() == Effect.READS
        ? step.heap().current(type, topic + seen.sharedAndReached())
        : step.heap().fixed(type, topic);
  }

  private static void registerFinalizer(Step step) {
    ExactClass type = step.object(0).type();
    step.trace().pass(step.state());
    if (!type.named().assumeNoFinalizer(!type.derived())) {
      call(step, "the registration of a finalizer", Type.VOID);
    }
  }

  private static Datum saved(Step step, Type type, String what) {
    return step.heap().fixed(type, what + step.attribute(Integer.class) + " at " + step.bits(0));
  }

  private static Datum takeOverLock(Step step) {
    Datum object = saved(step, Type.NON_NULL, "lock ");
    step.heap().addHolds(Objects.requireNonNull(object.object()), 1);
    return object;
  }
}
