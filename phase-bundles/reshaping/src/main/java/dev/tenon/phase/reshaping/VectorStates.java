package dev.tenon.phase.reshaping;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.StoredForm;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.ir.VirtualObject;
import dev.tenon.ir.VirtualObject.Form;
import dev.tenon.plugin.VectorUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leaves in frame states only stored forms that fit a register. Any other vector is put into an
 * area of the frame. A constant is described lane by lane, and then needs no register. So is every
 * vector if the host can rebuild no whole one.
 *
 * <p>All that, and bringing a mask into its stored form, is work that only deoptimization needs. It
 * is built right before the state's user, and a guard becomes a branch for that:
 *
 * <pre>guard c [mask]   =>   if (!c) { deoptimize [stored(mask)] }</pre>
 */
final class VectorStates {
  private static final int LARGEST_BYTES = 64;

  private final Function function;
  private final Builder builder;
  private final VectorUnit unit;

  /** How many areas the state at hand has taken. All states use the same ones. */
  private int areas;

  private VectorStates(Builder builder, VectorUnit unit) {
    this.function = builder.function();
    this.builder = builder;
    this.unit = function.compilation().rebuildsWholeVectors() ? unit : VectorUnit.NONE;
  }

  /** Gives the number of states changed. What it builds is still to be made legal. */
  static int run(Builder builder, VectorUnit unit) {
    VectorStates pass = new VectorStates(builder, unit);
    int changed = 0;
    for (Block block : builder.function().blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.state() != null && pass.needsChange(at.requiredState(), true)) {
          pass.change(at);
          changed++;
        }
      }
    }
    return changed;
  }

  private boolean needsChange(FrameState state, boolean constantsCount) {
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      int slot = frame.frameSize();
      for (int i = 0; i < frame.described().size(); i++) {
        VirtualObject object = frame.described().get(i);
        if (object.isWholeVector()) {
          Value vector = Objects.requireNonNull(frame.slot(slot));
          if (Lanes.known(vector) != null
              ? constantsCount
              : object.isUnstoredMask() || !unit.holds(vector.kind())) {
            return true;
          }
        }
        slot += object.entryCount();
      }
    }
    return false;
  }

  private void change(Instruction user) {
    FrameState state = user.requiredState();
    builder.before(user);
    if (user.op() != Op.GUARD || !needsChange(state, false)) {
      user.setState(rebuild(state));
      return;
    }
    Block passed = function.newBlock();
    Block failed = function.newBlock();
    builder.terminate(
        Op.BRANCH,
        null,
        null,
        new Value[] {user.operand(0)},
        new Edge(passed, 1 - Builder.RARE),
        new Edge(failed, Builder.RARE));
    builder.at(failed);
    Trap trap = user.attribute(Trap.class);
    builder.deoptimize(new Trap(trap.reason(), trap.speculation()), rebuild(state));
    builder.at(passed);
    Value refined = user.refined();
    builder.replace(
        user, refined == null ? null : builder.append(Op.REFINE, user.type(), null, null, refined));
  }

  private FrameState rebuild(FrameState innermost) {
    ArrayDeque<FrameState> frames = new ArrayDeque<>(4);
    IdentityHashMap<VirtualObject, VirtualObject> replacements = new IdentityHashMap<>(4);
    for (FrameState frame = innermost; frame != null; frame = frame.caller()) {
      frames.push(frame);
      int slot = frame.frameSize();
      for (VirtualObject object : frame.described()) {
        if (object.isWholeVector()) {
          Form form = formFor(object, Objects.requireNonNull(frame.slot(slot)));
          replacements.put(object, VirtualObject.vector(object.type(), object.vectorKind(), form));
        }
        slot += object.entryCount();
      }
    }
    areas = 0;
    FrameState rebuilt = null;
    for (FrameState frame : frames) {
      rebuilt = rebuild(frame, rebuilt, replacements);
    }
    return Objects.requireNonNull(rebuilt);
  }

  private Form formFor(VirtualObject object, Value vector) {
    if (Lanes.known(vector) != null || !function.compilation().rebuildsWholeVectors()) {
      return Form.LANES;
    }
    Kind stored = StoredForm.kind(object.type(), object.vectorKind());
    return unit.holds(stored) ? Form.STORED : Form.AREA;
  }

  private FrameState rebuild(
      FrameState frame,
      @Nullable FrameState caller,
      IdentityHashMap<VirtualObject, VirtualObject> replacements) {
    @Nullable Value[] slots = frame.slots();
    for (int i = 0; i < slots.length; i++) {
      VirtualObject other = replacements.get(VirtualObject.of(slots[i]));
      slots[i] = other == null ? slots[i] : function.constant(Kind.REF, other);
    }
    List<VirtualObject> objects = new ArrayList<>();
    List<Value> entries = new ArrayList<>();
    int slot = frame.frameSize();
    for (VirtualObject object : frame.described()) {
      VirtualObject changed = replacements.getOrDefault(object, object);
      objects.add(changed);
      for (int i = 0; i < object.entryCount(); i++) {
        Value entry = Objects.requireNonNull(slots[slot++]);
        if (changed != object && changed.form() == Form.LANES) {
          addLanes(entry, object.isUnstoredMask(), entries);
        } else {
          Value stored =
              object.isUnstoredMask() ? StoredForm.from(builder, object.type(), entry) : entry;
          entries.add(changed != object && changed.form() == Form.AREA ? putAside(stored) : stored);
        }
      }
    }
    Position at = frame.position();
    return new FrameState(
            at.method(),
            at.bci(),
            frame.mode(),
            Arrays.copyOf(slots, frame.frameSize()),
            frame.localCount(),
            frame.lockCount(),
            caller)
        .describing(objects, entries.toArray(new Value[0]));
  }

  /** Stores a vector in the next area, and gives its address. */
  private Value putAside(Value vector) {
    Value address =
        builder.opWith(Op.FRAME_ADDRESS, new FrameArea("vector" + areas++, LARGEST_BYTES));
    Access access = Access.plain(vector.kind().lane(), 0, Access.DESCRIBED);
    builder.emit(Op.VECTOR_STORE, Type.VOID, access, null, address, builder.i64(0), vector);
    return address;
  }

  private void addLanes(Value vector, boolean ofMask, List<Value> entries) {
    VectorBuilder vectors = new VectorBuilder(builder);
    for (int i = 0; i < vector.kind().lanes(); i++) {
      Value lane = vectors.extract(vector, i);
      if (ofMask) {
        lane = builder.op(Op.NEG, lane.kind() == Kind.I64 ? builder.op(Op.TRUNC, lane) : lane);
      }
      entries.add(lane);
    }
  }
}
