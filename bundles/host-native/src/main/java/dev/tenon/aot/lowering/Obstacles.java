package dev.tenon.aot.lowering;

import dev.tenon.aot.model.FileBytecode;
import dev.tenon.aot.model.FileField;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaMethod;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Refuses a function that has an instruction which needs a JVM. */
final class Obstacles {
  private static final String VECTOR_API = "jdk.incubator.vector.";

  private static final String UNSAFE = "it reaches memory through Unsafe, which needs a JVM";

  private Obstacles() {}

  static void check(Function function, NativeCompilation compilation) {
    List<Instruction> all = new ArrayList<>(Instructions.of(function));
    // A box is only the consequence of what it is made for.
    all.sort(Comparator.comparing(each -> each.effect() == Effect.ALLOCATES));
    for (Instruction each : all) {
      String reason = reasonAgainst(each);
      if (reason != null) {
        JavaMethod entered = vectorMethod(compilation.locate(each));
        throw compilation.refusal(each, entered == null ? reason : notRecognised(entered));
      }
    }
  }

  private static @Nullable String reasonAgainst(Instruction java) {
    return switch (java.op()) {
      case GUARD, DEOPTIMIZE -> unresolved(java);
      case INVOKE -> call(java);
      case LOCK -> "it takes a lock, which needs a JVM";
      case BOX -> "it boxes a number in a " + java.attribute() + " that escapes, which needs a JVM";
      case VECTOR_BOX, VECTOR_UNBOX ->
          "a vector has to be an object here, which needs a JVM; keep vectors in local variables,"
              + " with one species each";
      case NEW_ARRAY, NEW_MULTI_ARRAY -> allocation(java);
      case FIELD_GET -> {
        FileField field = java.attribute(FileField.class);
        yield field.holder().isThrowable()
            ? "it reads " + field + ", but an exception is only its class"
            : null;
      }
      case CAN_STORE ->
          TypeTests.elementClass(java.operand(0)) == null
              ? "it stores an object in an array whose class is not known"
              : null;
      case UNSAFE_GET -> comparesArrays(java) ? null : UNSAFE;
      case UNSAFE_SET, UNSAFE_CAS, UNSAFE_SWAP, UNSAFE_ADD, VECTOR_UNSAFE_GET, VECTOR_UNSAFE_SET ->
          UNSAFE;
      case CLASS_OF, IS_INSTANCE -> "it reflects on a class, which needs a JVM";
      case PEEK_HASH -> "it takes an identity hash, which needs a JVM";
      case CURRENT_THREAD -> "it asks for its thread, which needs a JVM";
      default -> null;
    };
  }

  /** {@code Arrays.equals} and its siblings read whole words from arrays of primitives. */
  private static boolean comparesArrays(Instruction read) {
    Position at = read.position();
    return at != null && at.method().holder().name().equals("jdk.internal.util.ArraysSupport");
  }

  private static @Nullable String allocation(Instruction array) {
    if (array.operandCount() > 2) {
      return "it allocates more than two dimensions at once";
    }
    return RecordArrays.isPassedOn(array)
        ? "it passes on a new array of records, which needs a JVM; let the caller supply one"
        : null;
  }

  private static String unresolved(Instruction trap) {
    Trap.Reason why = trap.attribute(Trap.class).reason();
    if (why == Trap.Reason.VALUE_IDENTITY) {
      return "it compares records with ==, but a struct has no identity; compare their components";
    } else if (why == Trap.Reason.FLAT_ARRAY) {
      return "it uses an array that may be flat, but the class of its elements is not known";
    }
    Position at = trap.requiredState().position();
    String reason =
        at.method().bytecode() instanceof FileBytecode code ? code.obstacleAt(at.bci()) : null;
    return Objects.requireNonNullElse(
        reason, "only an interpreter could go on here; is a class missing from the class path?");
  }

  private static @Nullable String call(Instruction invoke) {
    JavaMethod named = invoke.attribute(Invocation.class).method();
    FileMethod target = Calls.target(invoke);
    if (isOfVectorApi(named)) {
      return notRecognised(named);
    }
    if (target == null) {
      return "it calls " + name(named) + " on an object whose class is not known";
    }
    if (Library.isOfStringBuilder(target)) {
      return "it uses text that is made at run time, which needs a JVM";
    }
    if (target.is(JavaMethod.Trait.NATIVE)) {
      return "it calls the native method " + name(target) + ", which needs a JVM";
    }
    return target.bytecode() == null ? "it calls " + name(target) + ", which cannot be run" : null;
  }

  /** The method by which the code at a position has entered the Vector API, if it has. */
  private static @Nullable JavaMethod vectorMethod(Position position) {
    JavaMethod outermost = null;
    for (Position frame = position; frame != null; frame = frame.caller()) {
      outermost = isOfVectorApi(frame.method()) ? frame.method() : outermost;
    }
    return outermost;
  }

  static boolean isOfVectorApi(JavaMethod method) {
    return method.holder().name().startsWith(VECTOR_API);
  }

  private static String notRecognised(JavaMethod method) {
    return "its call of "
        + name(method)
        + " is not built as vector code, and so needs a JVM; --remarks tells why";
  }

  private static String name(JavaMethod method) {
    return method.holder().name() + "::" + method.name();
  }
}
