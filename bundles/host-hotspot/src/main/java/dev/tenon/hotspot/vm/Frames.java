package dev.tenon.hotspot.vm;

import dev.tenon.code.Location;
import dev.tenon.code.Safepoint;
import dev.tenon.hotspot.model.VmClass;
import dev.tenon.hotspot.model.VmField;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.vm.ci.code.BytecodeFrame;
import jdk.vm.ci.code.DebugInfo;
import jdk.vm.ci.code.StackLockValue;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaValue;
import jdk.vm.ci.meta.RawConstant;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.jspecify.annotations.Nullable;

/**
 * Says in JVMCI's terms how to build the interpreter's frames at one safepoint, and the objects
 * that the code never allocated.
 */
final class Frames {
  private static final JavaValue[] NO_VALUES = {};
  private static final JavaKind[] NO_KINDS = {};

  private final HotSpotVm vm;
  private final Locations locations;
  private final Map<FrameArea, Integer> areas;
  private final List<Location> variables;
  private @Nullable IdentityHashMap<VirtualObject, jdk.vm.ci.code.VirtualObject> objects;
  private final ArrayList<jdk.vm.ci.code.VirtualObject> numbered = new ArrayList<>(0);
  private int nextVariable;

  private Frames(
      HotSpotVm vm, Locations locations, Map<FrameArea, Integer> areas, List<Location> variables) {
    this.vm = vm;
    this.locations = locations;
    this.areas = areas;
    this.variables = variables;
  }

  /** All but the reference map. */
  static DebugInfo describe(
      Safepoint at, HotSpotVm vm, Locations locations, Map<FrameArea, Integer> areas) {
    Frames frames = new Frames(vm, locations, areas, at.values());
    frames.numberObjects(at.state());
    BytecodeFrame frame = frames.frame(at.state());
    return new DebugInfo(
        frame,
        frames.numbered.isEmpty()
            ? null
            : frames.numbered.toArray(new jdk.vm.ci.code.VirtualObject[0]));
  }

  /** Only the methods and the bytecode indexes. */
  static BytecodeFrame withoutValues(FrameState state) {
    FrameState caller = state.caller();
    return new BytecodeFrame(
        caller == null ? null : withoutValues(caller),
        ((VmMethod) state.position().method()).resolved(),
        state.position().bci(),
        false,
        state.mode() == FrameState.Mode.DURING,
        NO_VALUES,
        NO_KINDS,
        0,
        0,
        0);
  }

  /** They are made empty at first, since they may refer to each other. */
  private void numberObjects(FrameState state) {
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      for (int i = 0; i < frame.described().size(); i++) {
        VirtualObject object = frame.described().get(i);
        if (objects == null) {
          objects = new IdentityHashMap<>(4);
        }
        objects.put(object, number(((VmClass) object.type()).objectType(), object.isBox()));
      }
    }
  }

  private jdk.vm.ci.code.VirtualObject number(ResolvedJavaType type, boolean isBox) {
    numbered.add(jdk.vm.ci.code.VirtualObject.get(type, numbered.size(), isBox));
    return numbered.getLast();
  }

  /** Takes the locations in the order of {@link FrameState#variables}. */
  private BytecodeFrame frame(FrameState state) {
    JavaValue[] values = new JavaValue[state.frameSize()];
    JavaKind[] kinds = new JavaKind[values.length - state.lockCount()];
    for (int i = 0; i < values.length; i++) {
      Value value = state.slot(i);
      if (value == null) {
        values[i] = jdk.vm.ci.meta.Value.ILLEGAL;
      } else if (value instanceof Constant constant && constant.kind() == Kind.I32) {
        // An int may be a return address, which the interpreter reads as a whole word. HotSpot
        // would fill the upper half of an ordinary int's slot with junk.
        values[i] = new RawConstant(constant.bits());
      } else {
        values[i] = next(value);
      }
      if (i < kinds.length) {
        kinds[i] = Locations.javaKind(value == null ? Kind.VOID : value.kind());
      } else {
        FrameArea area = Sites.lockArea(state.lockDepth() - (values.length - i));
        int offset = Objects.requireNonNull(areas.get(area), area.name());
        boolean eliminated = VirtualObject.of(value) != null;
        values[i] = new StackLockValue(values[i], locations.slot(offset, Kind.I64), eliminated);
      }
    }
    int slot = values.length;
    for (int i = 0; i < state.described().size(); i++) {
      VirtualObject object = state.described().get(i);
      fill(object, state, slot);
      slot += object.entryCount();
    }
    FrameState caller = state.caller();
    return new BytecodeFrame(
        caller == null ? null : frame(caller),
        ((VmMethod) state.position().method()).resolved(),
        state.position().bci(),
        state.mode() == FrameState.Mode.THROWING,
        state.mode() == FrameState.Mode.DURING,
        values,
        kinds,
        state.localCount(),
        state.stackSize(),
        state.lockCount());
  }

  /** HotSpot wants a value for every field, its own injected ones too, in JVMCI's order. */
  private void fill(VirtualObject object, FrameState state, int first) {
    if (object.isUnstoredMask()) {
      throw new IllegalArgumentException("a mask in a frame state is not in its stored form");
    }
    if (object.isWholeVector()) {
      setPayload(object, locations.vector(variables.get(nextVariable++)));
      return;
    }
    if (object.form() == VirtualObject.Form.AREA) {
      Instruction address = (Instruction) Objects.requireNonNull(state.slot(first));
      nextVariable++; // HotSpot is told the area's place, and not where its address is.
      int offset = Objects.requireNonNull(areas.get(address.attribute(FrameArea.class)));
      setPayload(object, locations.vectorInFrame(offset));
      return;
    }
    JavaValue[] entries = new JavaValue[object.entryCount()];
    JavaKind[] kinds = new JavaKind[entries.length];
    for (int i = 0; i < entries.length; i++) {
      Value value = Objects.requireNonNull(state.slot(first + i));
      entries[i] = next(value);
      kinds[i] = Locations.javaKind(value.kind());
    }
    if (object.vectorKind().isVector()) {
      JavaKind lane = JavaKind.fromPrimitiveOrVoidTypeChar(object.storage(0).letter());
      var array = number(vm.metaAccess().lookupJavaType(lane.toJavaClass()).getArrayClass(), false);
      array.setValues(entries, kinds);
      setPayload(object, array);
      return;
    }
    jdk.vm.ci.code.VirtualObject described = described(object);
    if (object.length() >= 0) {
      described.setValues(entries, kinds);
      return;
    }
    ResolvedJavaField[] fields = described.getType().getInstanceFields(true);
    JavaValue[] values = new JavaValue[fields.length];
    JavaKind[] fieldKinds = new JavaKind[fields.length];
    for (int i = 0; i < fields.length; i++) {
      int entry = entryAt(object, fields[i].getOffset());
      fieldKinds[i] = fields[i].getJavaKind().getStackKind();
      values[i] = entry < 0 ? JavaConstant.defaultForKind(fieldKinds[i]) : entries[entry];
    }
    described.setValues(values, fieldKinds);
  }

  /** The one field of a vector's object takes an array, or a vector for HotSpot to make one of. */
  private void setPayload(VirtualObject vector, JavaValue payload) {
    described(vector).setValues(new JavaValue[] {payload}, new JavaKind[] {JavaKind.Object});
  }

  private static int entryAt(VirtualObject object, int offset) {
    int entry = object.entryCount() - 1;
    while (entry >= 0 && ((VmField) object.fields().get(entry)).offset() != offset) {
      entry--;
    }
    return entry;
  }

  private JavaValue next(Value value) {
    VirtualObject object = VirtualObject.of(value);
    if (object != null) {
      return described(object);
    }
    return value instanceof Constant constant
        ? Locations.constant(constant)
        : locations.value(variables.get(nextVariable++), value.kind());
  }

  private jdk.vm.ci.code.VirtualObject described(VirtualObject object) {
    return Objects.requireNonNull(
        objects == null ? null : objects.get(object), "a virtual object is not described");
  }
}
