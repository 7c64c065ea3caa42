package dev.tenon.aot.lowering;

import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import java.util.List;
import java.util.Objects;

/**
 * Makes direct calls of a virtual one, with a test for each class that has instances in the program
 * and could be the receiver's. There are no tables of methods.
 */
final class Dispatch {
  /**
   * Uses a receiver of which no class is known yet. Otherwise what makes it would be removed as
   * dead code, and its class would never turn up.
   */
  static final Extension UNKNOWN = new Extension("unknown_receiver", Effect.CHECKS);

  private Dispatch() {}

  /** Builds the call and says true, or builds nothing and says false. */
  static boolean expand(CallSite site) {
    Invocation invocation = site.invocation();
    FileClass named = (FileClass) invocation.referenced();
    boolean isOpen =
        switch (invocation.dispatch()) {
          case STATIC, DIRECT -> false;
          case VIRTUAL, INTERFACE -> !site.argument(0).type().exact();
        };
    // An exception has none of its parts, and a vector is no object.
    if (!isOpen || named.isThrowable() || Obstacles.isOfVectorApi(site.method())) {
      return false;
    }
    Builder builder = site.builder();
    NativeCompilation compilation = (NativeCompilation) builder.function().compilation();
    Value receiver = site.argument(0);
    JavaClass bound = receiver.type().bound();
    List<FileClass> classes =
        compilation.subtypesOf(bound != null && bound.isSubtypeOf(named) ? bound : named);
    if (classes.stream().anyMatch(type -> type.select(site.method()) == null)) {
      return false;
    }
    for (int i = 0; i < classes.size(); i++) {
      FileClass type = classes.get(i);
      Block other = builder.function().newBlock();
      Value matches = builder.opWith(Op.HAS_CLASS, type, receiver);
      double rest = Math.max(1 - 1.0 / (classes.size() - i), Builder.RARE);
      builder.leaveIf(builder.not(matches), rest, other);
      Value[] arguments = site.arguments();
      arguments[0] = builder.refine(receiver, Type.exactly(type));
      JavaMethod target = Objects.requireNonNull(type.select(site.method()));
      CallSite direct = site.variant(invocation.boundTo(target), arguments, 1);
      direct.invoke();
      site.returns(direct.finish());
      builder.at(other);
    }
    if (classes.isEmpty()) {
      builder.append(Op.EXTENSION, Type.VOID, UNKNOWN, null, receiver);
    }
    // Only bytecode that javac does not write can pass for an interface that it lacks.
    site.raises(
        builder.function().literal(compilation.standIn("java.lang.IncompatibleClassChangeError")));
    return true;
  }
}
