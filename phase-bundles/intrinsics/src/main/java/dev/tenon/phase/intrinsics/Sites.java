package dev.tenon.phase.intrinsics;

import dev.tenon.explain.Remark;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the intrinsics ask about a call site, and how they end it. */
final class Sites {
  private Sites() {}

  /** Ends the call with a result, a truth value as Java's boolean, and says true. */
  static boolean give(CallSite site, @Nullable Value result) {
    boolean truth = result != null && result.kind() == Kind.I1;
    site.returns(result != null && truth ? site.builder().op(Op.FROM_BOOL, result) : result);
    return true;
  }

  /**
   * The trap for a guard that leaves the unusual case to the interpreter, or null if such a guard
   * has failed here before or the host has none.
   */
  static @Nullable Trap speculation(CallSite site) {
    Trap trap = new Trap(Trap.Reason.INTRINSIC, site.state().position());
    return compilation(site).maySpeculate(trap) ? trap : null;
  }

  /** Whether the host has the routine. If not, a remark says so. */
  static boolean hasRoutine(CallSite site, Context context, Routine routine) {
    boolean has = compilation(site).provides(routine);
    if (!has) {
      remarkLack(site, context, routine);
    }
    return has;
  }

  static void remarkLack(CallSite site, Context context, Routine routine) {
    if (context.remarking()) {
      String reason = ": not built as an intrinsic: the host has no routine " + routine;
      context.remark(
          Remark.Kind.SLOW_OPERATION, site.state().position(), site.method().fullName() + reason);
    }
  }

  /** A field that the library is known to have. */
  static JavaField field(CallSite site, String holder, String name) {
    return Objects.requireNonNull(compilation(site).wellKnown(holder).field(name), name);
  }

  /** Reads a field of an object that is not null. */
  static Value read(CallSite site, Value object, JavaField field) {
    Type type = Type.declared(field.storage(), field.type());
    return site.builder().emit(Op.FIELD_GET, type, field, null, object);
  }

  /** The length of an array that is not null. */
  static Value length(CallSite site, Value array) {
    return site.builder().emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, array);
  }

  static Compilation compilation(CallSite site) {
    return site.builder().function().compilation();
  }

  /** The class that an argument stands for, if it is a constant {@code java.lang.Class}. */
  static @Nullable JavaClass constantClass(CallSite site, int index) {
    HeapObject object =
        site.argument(index).unrefined() instanceof Constant constant ? constant.object() : null;
    return object == null ? null : object.mirrored();
  }

  /** The array class that the receiver has or is said to have, or null if it may be no array. */
  static @Nullable JavaClass receiverArray(CallSite site) {
    JavaClass bound = site.argument(0).type().bound();
    if (bound != null && bound.isArray()) {
      return bound;
    }
    JavaClass referenced = site.invocation().referenced();
    return referenced.isArray() ? referenced : null;
  }
}
