package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.model.VmClass;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The exceptions of Java's own checks, made by the VM with the interpreter's messages.
 *
 * <p>The VM leaves the exception pending in the thread. If the frame is deoptimized meanwhile, the
 * interpreter finds it there, and throws it from the same bytecode.
 */
final class Failures {
  private static final int CHECKCAST = 192;

  private final Memory memory;
  private final OpenSessions sessions;
  private final Builder builder;

  Failures(Memory memory, OpenSessions sessions) {
    this.memory = memory;
    this.sessions = sessions;
    this.builder = memory.builder;
  }

  @Nullable Value lower(Instruction java) {
    Trap.Reason reason = java.attribute(Trap.Reason.class);
    FrameState state = java.requiredState();
    switch (reason) {
      // With no message, the exception works one out from its stack trace when it is asked.
      case NULL_CHECK ->
          raise("NullPointerException", builder.i64(0), ThrowStates.forFailure(state));
      case ZERO_CHECK ->
          raise("ArithmeticException", message().literal("/ by zero").finish(), state);
      case INTRINSIC -> {
        String text = java.operand(0).kind() == Kind.I32 ? "integer overflow" : "long overflow";
        raise("ArithmeticException", message().literal(text).finish(), state);
      }
      case SIZE_CHECK ->
          raise("NegativeArraySizeException", message().decimal(java.operand(0)).finish(), state);
      case RANGE_CHECK -> {
        FrameText text = message().literal("Index ").decimal(java.operand(0));
        text.literal(" out of bounds for length ");
        text.decimal(memory.length(java.operand(1), Type.LENGTH));
        raise("ArrayIndexOutOfBoundsException", text.finish(), state);
      }
      case STORE_CHECK -> {
        Value name = name("ArrayStoreException");
        call("throw_klass_external_name_exception", state, name, memory.klass(java.operand(0)));
      }
      default -> {
        if (!isCheckcast(state.position())) {
          // A linkage error, such as a receiver that lacks its interface. The interpreter throws
          // it.
          builder.deoptimize(new Trap(reason, null), state);
          return null;
        }
        Value name = name("ClassCastException");
        Value wanted = memory.klassBehind(java.operand(1));
        call("throw_class_cast_exception", state, name, memory.klass(java.operand(0)), wanted);
      }
    }
    return expected(memory.takePendingException(Type.NON_NULL), java);
  }

  /**
   * The VM may run out of stack or heap instead, or an arena may close meanwhile. The interpreter
   * then finds the handler.
   */
  private Value expected(Value exception, Instruction java) {
    Value asPlanned =
        java.type().exact() && java.type().bound() instanceof VmClass type
            ? new TypeTests(memory).hasClass(exception, type)
            : builder.bool(true);
    Value usable = sessions.andStillOpen(asPlanned, java, memory);
    if (usable.is(1)) {
      return exception;
    }
    Join made = new Join(builder);
    made.arriveIf(usable, 1 - Builder.RARE, null);
    Trap trap = new Trap(Trap.Reason.EXCEPTION, null);
    builder.deoptimize(trap, java.requiredState().throwing(exception));
    made.finish();
    return builder.refine(exception, java.type());
  }

  private static boolean isCheckcast(Position at) {
    return (Objects.requireNonNull(at.method().bytecode()).bytes()[at.bci()] & 0xff) == CHECKCAST;
  }

  private FrameText message() {
    return new FrameText(memory, "message");
  }

  private Value name(String exception) {
    return new FrameText(memory, "exception").literal("java/lang/" + exception).finish();
  }

  private void raise(String exception, Value message, FrameState state) {
    call("throw_and_post_jvmti_exception", state, name(exception), message);
  }

  private void call(String function, FrameState state, Value... arguments) {
    memory.call(
        "JVMCIRuntime::" + function, NativeCallee.Route.RUNTIME, Type.VOID, state, arguments);
  }
}
