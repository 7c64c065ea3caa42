package dev.tenon.hotspot.model;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import jdk.vm.ci.hotspot.HotSpotObjectConstant;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.MethodHandleAccessProvider;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import org.jspecify.annotations.Nullable;

/** An object on the running VM's heap. */
public final class VmObject implements HeapObject {
  private final Universe universe;
  private final HotSpotObjectConstant constant;
  private final Object object;
  private final int number;
  private final VmClass type;
  private int stableDimensions;
  private boolean frozen;

  VmObject(Universe universe, HotSpotObjectConstant constant, Object object, int number) {
    this.universe = universe;
    this.constant = constant;
    this.object = object;
    this.number = number;
    this.type = universe.of(constant.getType());
  }

  public HotSpotObjectConstant constant() {
    return constant;
  }

  /** Notes that this array was reached through a stable field. */
  VmObject stableThrough(int dimensions) {
    stableDimensions = Math.max(stableDimensions, dimensions);
    return this;
  }

  /** Notes that this array is never written again, so that its zeros are constant too. */
  void freeze() {
    stableThrough(1);
    frozen = true;
  }

  @Override
  public VmClass type() {
    return type;
  }

  @Override
  public String name() {
    return "object" + number;
  }

  @Override
  public int length() {
    return type.isArray() ? java.lang.reflect.Array.getLength(object) : -1;
  }

  @Override
  public @Nullable Object constantElement(int index) {
    if (stableDimensions == 0 || index < 0 || index >= length()) {
      return null;
    }
    JavaConstant element = universe.vm.constants().readArrayElement(constant, index);
    return element.isDefaultForKind() && !frozen
        ? null
        : universe.literal(element, stableDimensions - 1);
  }

  @Override
  public @Nullable Object peekElement(int index) {
    return index < 0 || index >= length()
        ? null
        : universe.literal(universe.vm.constants().readArrayElement(constant, index), 0);
  }

  @Override
  public @Nullable JavaClass mirrored() {
    return object instanceof Class<?> mirrored ? universe.of(mirrored) : null;
  }

  @Override
  public @Nullable JavaMethod invocationTarget() {
    MethodHandleAccessProvider handles = universe.vm.constants().getMethodHandleAccess();
    ResolvedJavaMethod target = null;
    if (object instanceof java.lang.invoke.MethodHandle) {
      target = handles.resolveInvokeBasicTarget(constant, true);
    } else if (type.name().equals("java.lang.invoke.MemberName")) {
      // One that names a field, or is not resolved, has no method.
      JavaField method = type.field("method");
      if (method != null && ((VmField) method).isSetIn(this)) {
        target = handles.resolveLinkToTarget(constant);
      }
    }
    return target == null ? null : universe.of(target);
  }

  @Override
  public String toString() {
    return name();
  }
}
