package dev.tenon.hotspot.model;

import dev.tenon.hotspot.model.Memo.Question;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import jdk.vm.ci.code.site.Call;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.ConstantPool;
import jdk.vm.ci.meta.ExceptionHandler;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.jspecify.annotations.Nullable;

/**
 * A method's code as JVMCI gives it: standard opcodes, with operands that index HotSpot's caches.
 */
final class VmBytecode implements Bytecode {
  private static final int LDC = 18;
  private static final int PUTSTATIC = 179;
  private static final int PUTFIELD = 181;
  private static final int INVOKESTATIC = 184;
  private static final int INVOKEDYNAMIC = 186;

  /** A call that is linked for good, and has no appendix. */
  private record Linked(HotSpotResolvedJavaMethod callee, ResolvedJavaType referenced) {}

  private final Universe universe;
  private final VmMethod owner;
  private final HotSpotResolvedJavaMethod method;
  private final ConstantPool pool;
  private final byte[] bytes;
  private final int maxLocals;
  private final int maxStack;

  /** What each instruction was found to refer to: a method is often inlined many times. */
  private final @Nullable Object[] resolved;

  private @Nullable List<Handler> handlers;

  VmBytecode(Universe universe, VmMethod owner) {
    this.universe = universe;
    this.owner = owner;
    this.method = owner.resolved();
    this.pool = method.getConstantPool();
    this.bytes = method.getCode();
    this.maxLocals = method.getMaxLocals();
    this.maxStack = method.getMaxStackSize();
    this.resolved = new Object[bytes.length];
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public int maxLocals() {
    return maxLocals;
  }

  @Override
  public int maxStack() {
    return maxStack;
  }

  @Override
  public List<Handler> handlers() {
    if (handlers == null) {
      handlers = new ArrayList<>();
      for (ExceptionHandler entry : method.getExceptionHandlers()) {
        handlers.add(
            new Handler(
                entry.getStartBCI(),
                entry.getEndBCI(),
                entry.getHandlerBCI(),
                entry.isCatchAll(),
                accessible(entry.getCatchType())));
      }
    }
    return handlers;
  }

  @Override
  public @Nullable JavaClass classAt(int bci) {
    if (resolved[bci] == null) {
      resolved[bci] = accessible(pool.lookupType(reference(bci), opcode(bci)));
    }
    return (JavaClass) resolved[bci];
  }

  @Override
  public @Nullable JavaField fieldAt(int bci) {
    if (resolved[bci] == null) {
      ResolvedJavaField field = field(reference(bci), opcode(bci));
      resolved[bci] = field == null ? null : universe.of(field.getDeclaringClass()).field(field);
    }
    return (JavaField) resolved[bci];
  }

  private @Nullable ResolvedJavaField field(int index, int opcode) {
    if (recall(Question.FIELD, index, opcode) instanceof ResolvedJavaField known) {
      return known;
    }
    if (!(pool.lookupField(index, method, opcode) instanceof ResolvedJavaField found)) {
      return null;
    }
    remember(Question.FIELD, index, opcode, found);
    return found;
  }

  @Override
  public @Nullable Call callAt(int bci) {
    if (resolved[bci] == null) {
      resolved[bci] = link(bci);
    }
    return (Call) resolved[bci];
  }

  private @Nullable Call link(int bci) {
    int opcode = opcode(bci);
    int index = reference(bci);
    if (recall(Question.CALL, index, opcode) instanceof Linked known
        && Memo.isCurrent(known.callee)) {
      return new Call(universe.of(known.callee), universe.of(known.referenced), null);
    }
    if (!(pool.lookupMethod(index, opcode, method) instanceof HotSpotResolvedJavaMethod found)) {
      return null;
    }
    VmMethod callee = universe.of(found);
    if (found.isNative() && found.isVarArgs() && isHandle(callee.holder().javaClass())) {
      return null; // The declaration of a signature-polymorphic method: the call is not linked.
    }
    if (found.isStatic() && opcode != INVOKESTATIC) {
      JavaConstant appendix = pool.lookupAppendix(index, opcode);
      return new Call(callee, callee.holder(), appendix == null ? null : universe.object(appendix));
    }
    VmClass referenced = accessible(pool.lookupReferencedType(index, opcode));
    if (referenced == null) {
      return null;
    }
    remember(Question.CALL, index, opcode, new Linked(found, referenced.objectType()));
    return new Call(callee, referenced, null);
  }

  private @Nullable Object recall(Question question, int index, int opcode) {
    return universe.memo.find(
        question, method.getDeclaringClass(), scope(opcode), key(index, opcode));
  }

  private void remember(Question question, int index, int opcode, Object answer) {
    universe.memo.keep(
        question, method.getDeclaringClass(), scope(opcode), key(index, opcode), answer);
  }

  /** Where else an operand means the same. Not every method may write its class's final fields. */
  private Object scope(int opcode) {
    return opcode == PUTFIELD || opcode == PUTSTATIC ? method : pool;
  }

  private static int key(int index, int opcode) {
    return index << Byte.SIZE | opcode;
  }

  private static boolean isHandle(Class<?> type) {
    return type == java.lang.invoke.MethodHandle.class || type == java.lang.invoke.VarHandle.class;
  }

  @Override
  public @Nullable Object literalAt(int bci) {
    int index = opcode(bci) == LDC ? bytes[bci + 1] & 0xff : operand(bci);
    if (universe.neverRan) {
      Resolution.constant(owner.holder(), pool, index);
    }
    Object constant = pool.lookupConstant(index, false);
    if (constant instanceof JavaType type) {
      JavaClass named = accessible(type);
      return named == null ? null : named.mirror();
    }
    return constant == null ? null : universe.literal((JavaConstant) constant, 0);
  }

  @Override
  public BitSet referenceLocals(int bci) {
    return method.getOopMapAt(bci).get(0, maxLocals());
  }

  /** JVMCI finds any loaded class by its name, also one whose resolution would throw. */
  private @Nullable VmClass accessible(@Nullable JavaType type) {
    VmClass loaded = universe.ifLoaded(type, owner.holder());
    return loaded != null && loaded.isAccessibleFrom(owner.holder()) ? loaded : null;
  }

  /** The index by which an instruction names a class, a member or a call site. */
  private int reference(int bci) {
    int opcode = opcode(bci);
    int index = opcode == INVOKEDYNAMIC ? operand(bci) << 16 | operand(bci + 2) : operand(bci);
    if (universe.neverRan) {
      Resolution.reference(owner.holder(), pool, index, opcode);
    }
    return index;
  }

  private int opcode(int bci) {
    return bytes[bci] & 0xff;
  }

  private int operand(int bci) {
    return (bytes[bci + 1] & 0xff) << 8 | (bytes[bci + 2] & 0xff);
  }
}
