package dev.tenon.phase.inliner;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Invocation.Dispatch;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sees through the calls by which method handles reach their targets.
 *
 * <pre>
 * handle.invokeBasic(a, b)      =>   form(handle, a, b)
 * linkToVirtual(a, b, member)   =>   a.target(b)
 * </pre>
 *
 * The linked call is then treated like any other. But it does not match its bytecode, so it may not
 * stay a call: {@link #restoreCalls} puts the original back wherever one is left. A call is
 * recognized by the very position of its frame state, which all its variants share, even one that
 * an intrinsic has given a state of its own.
 */
final class HandleLinker {
  private record Original(Invocation invocation, List<Value> arguments) {}

  private final IdentityHashMap<Position, Original> originals = new IdentityHashMap<>(4);

  /** Whether the method is {@code invokeBasic} or one of the linkers. */
  static boolean takes(JavaMethod method) {
    return method.is(JavaMethod.Trait.NATIVE)
        && method.holder().name().equals("java.lang.invoke.MethodHandle");
  }

  /** The call of the target, or null, with nothing built, if that is not known or not ready. */
  @Nullable CallSite link(CallSite site) {
    Value[] arguments = site.arguments();
    String linker = site.method().name();
    boolean basic = linker.equals("invokeBasic");
    int count = basic ? arguments.length : arguments.length - 1;
    JavaMethod target = count < 0 ? null : targetOf(arguments[basic ? 0 : count]);
    Dispatch dispatch = target == null ? null : dispatch(linker, target);
    if (target == null || dispatch == null || !matches(target, site, count)) {
      return null;
    }
    boolean isStatic = dispatch == Dispatch.STATIC;
    if (isStatic != target.is(JavaMethod.Trait.STATIC)
        || (isStatic && !target.holder().isInitialized())) {
      return null;
    }
    Value[] passed = Arrays.copyOf(arguments, count);
    if (!isStatic && !checkReceiver(site, passed)) {
      return null;
    }
    for (int i = 0; i < count; i++) {
      // The handle's type has been checked, and vouches for what the linker's signature erases.
      if (passed[i].kind() == Kind.REF) {
        passed[i] = narrow(site.builder(), passed[i], target.parameterType(i));
      }
    }
    originals.putIfAbsent(
        site.state().position(), new Original(site.invocation(), List.of(arguments)));
    int slots = site.invocation().slots();
    return site.variant(new Invocation(target, dispatch, target.holder(), slots), passed, 1);
  }

  /** Turns each linked call that is still a call back into the one that its bytecode makes. */
  void restoreCalls(Builder builder) {
    if (originals.isEmpty()) {
      return;
    }
    for (Block block : builder.function().blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        Original original =
            each.op() == Op.INVOKE ? originals.get(each.requiredState().position()) : null;
        if (original != null) {
          Value[] arguments = original.arguments().toArray(new Value[0]);
          builder.before(each);
          builder.replace(
              each,
              builder.append(
                  Op.INVOKE, each.type(), original.invocation(), each.state(), arguments));
        }
      }
    }
  }

  private static @Nullable JavaMethod targetOf(Value value) {
    HeapObject object = value.unrefined() instanceof Constant constant ? constant.object() : null;
    return object == null ? null : object.invocationTarget();
  }

  private static @Nullable Dispatch dispatch(String linker, JavaMethod target) {
    return switch (linker) {
      case "invokeBasic", "linkToStatic" -> Dispatch.STATIC;
      case "linkToSpecial" -> Dispatch.DIRECT;
      case "linkToVirtual", "linkToInterface" ->
          target.holder().isInterface() ? Dispatch.INTERFACE : Dispatch.VIRTUAL;
      default -> null;
    };
  }

  /** On a path that cannot run, a constant may meet a linker of another signature. */
  private static boolean matches(JavaMethod target, CallSite site, int count) {
    List<Storage> parameters = target.parameters();
    if (parameters.size() != count || Kind.of(target.result()) != site.resultType().kind()) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if (Kind.of(parameters.get(i)) != site.argument(i).kind()) {
        return false;
      }
    }
    return true;
  }

  /** Leaves a null receiver to the interpreter's linker, which throws. False if it may not. */
  private static boolean checkReceiver(CallSite site, Value[] arguments) {
    Value receiver = arguments[0];
    if (receiver.type().isNonNull()) {
      return true;
    }
    Builder builder = site.builder();
    Trap trap = new Trap(Trap.Reason.NULL_CHECK, site.state().position());
    if (receiver.type().isNull() || !builder.function().compilation().maySpeculate(trap)) {
      return false;
    }
    Value present = builder.compare(Condition.NE, receiver, 0);
    arguments[0] = builder.guard(present, trap, site.state(), receiver, Type.NON_NULL);
    return true;
  }

  private static Value narrow(Builder builder, Value value, @Nullable JavaClass declared) {
    Type type = Type.declared(Storage.REF, declared);
    boolean known = value instanceof Constant || value.type().isWithin(type);
    // Every reference is an Object, which is all that most adapters declare.
    boolean trivial = declared != null && declared.superclass() == null;
    return known || trivial ? value : builder.refine(value, type);
  }
}
