package dev.tenon.aot.lowering;

import dev.tenon.aot.model.Concatenation;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The methods of the JDK that this host builds itself, at the level of Java's ops. All others are
 * compiled from their bytecode.
 */
final class Library {
  /** Stands for a string that is only good for the message of an exception, which is dropped. */
  static final Extension TEXT = new Extension("text", Effect.PINNED);

  /**
   * Those of {@code Math} for which HotSpot too has code of its own, and for which C's meet Java's
   * bounds on errors. The others give {@code StrictMath}'s results, as they do on HotSpot.
   */
  static final Set<String> FROM_LIBM = Set.of("sin", "cos", "tan", "exp", "log", "pow");

  private static final Set<String> MAKERS_OF_TEXT =
      Set.of(
          "java.lang.String.valueOf",
          "java.lang.String.format",
          "java.lang.String.formatted",
          "java.lang.Integer.toString",
          "java.lang.Integer.toHexString",
          "java.lang.Long.toString",
          "java.lang.Long.toHexString",
          "java.lang.Float.toString",
          "java.lang.Double.toString",
          "java.util.Arrays.toString",
          "java.lang.Throwable.getMessage",
          "java.lang.Throwable.toString");

  private static final Map<String, String> EXCEPTIONS_BY_FORMATTER =
      Map.of(
          "SIOOBE_FORMATTER", "java.lang.StringIndexOutOfBoundsException",
          "AIOOBE_FORMATTER", "java.lang.ArrayIndexOutOfBoundsException",
          "IOOBE_FORMATTER", "java.lang.IndexOutOfBoundsException");

  private Library() {}

  /** Builds the calls that no inliner has offered, and those that are left on slow paths. */
  static void expandRest(Function function) {
    Predicate<CallSite> known = site -> expand(site) || Copies.expand(site);
    rebuildCalls(function, known.or(Dispatch::expand));
    rebuildCalls(function, known); // Those that dispatching has bound.
  }

  private static void rebuildCalls(Function function, Predicate<CallSite> expansion) {
    for (Instruction each : Instructions.of(function)) {
      if (each.op() == Op.INVOKE) {
        CallSite.rebuild(each, new Builder(function), 1, expansion);
      }
    }
  }

  /** Builds the call and says true, or builds nothing and says false. */
  static boolean expand(CallSite site) {
    JavaMethod method = site.method();
    FileClass holder = (FileClass) method.holder();
    if (holder.isOfProgram()) {
      return false;
    }
    String name = holder.name() + "." + method.name();
    Builder builder = site.builder();
    if (method instanceof Concatenation || MAKERS_OF_TEXT.contains(name)) {
      Type string = site.resultType();
      Type type = holder.isThrowable() ? string : string.withNullness(Type.Nullness.NEVER);
      site.returns(builder.append(Op.EXTENSION, type, TEXT, null));
    } else if (isOfStringBuilder(method)) {
      stringBuilder(site);
    } else if (holder.isThrowable() && method.is(JavaMethod.Trait.CONSTRUCTOR)) {
      site.returns(null);
    } else if (name.equals("java.lang.Throwable.addSuppressed")) {
      site.returns(null);
    } else if (holder.javaClass() == Math.class
        && FROM_LIBM.contains(method.name())
        && !KernelObstacles.isKernel(builder.function())) {
      site.returns(Mathematics.function(builder, method.name(), site.arguments()));
    } else if (name.equals("java.lang.Math.fma")) {
      site.returns(builder.op(Op.FMA, site.arguments()));
    } else if (name.startsWith("jdk.internal.util.Preconditions.outOfBoundsCheck")) {
      return outOfBounds(site);
    } else {
      return false;
    }
    return true;
  }

  static boolean isOfStringBuilder(JavaMethod method) {
    String holder = method.holder().name();
    return holder.equals("java.lang.StringBuilder")
        || holder.equals("java.lang.AbstractStringBuilder");
  }

  /**
   * This is how other compilers, and javac for Java 8, join strings. The builder stays empty, so
   * any other method must stay a call, which is refused.
   */
  private static void stringBuilder(CallSite site) {
    String signature = site.method().name() + site.method().descriptor();
    if (signature.equals("<init>()V")) {
      site.returns(null);
    } else if (signature.matches("append\\(([A-Z]|Ljava/lang/(String|Object);)\\).*")) {
      site.returns(site.argument(0));
    } else if (site.method().name().equals("toString")) {
      Type string = site.resultType().withNullness(Type.Nullness.NEVER);
      site.returns(site.builder().append(Op.EXTENSION, string, TEXT, null));
    } else {
      site.invoke();
    }
  }

  /** The first argument says which exception is to be made. */
  private static boolean outOfBounds(CallSite site) {
    Function function = site.builder().function();
    Value formatter = site.argument(0).unrefined();
    String exception = formatter.type().isNull() ? "java.lang.IndexOutOfBoundsException" : null;
    for (Map.Entry<String, String> entry : EXCEPTIONS_BY_FORMATTER.entrySet()) {
      JavaField field = Objects.requireNonNull(site.method().holder().field(entry.getKey()));
      if (formatter == function.literal(Objects.requireNonNull(field.constantValue(null)))) {
        exception = entry.getValue();
      }
    }
    if (exception != null) {
      site.returns(
          function.literal(((NativeCompilation) function.compilation()).standIn(exception)));
    }
    return exception != null;
  }
}
