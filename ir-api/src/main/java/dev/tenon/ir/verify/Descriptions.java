package dev.tenon.ir.verify;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.JavaField;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules of virtual objects: a state and its callers describe each of theirs just once. */
final class Descriptions {
  private Descriptions() {}

  static void check(Instruction user, FrameState state) {
    @Nullable Set<VirtualObject> described = null;
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      int slot = frame.frameSize();
      for (VirtualObject object : frame.described()) {
        if (described == null) {
          described = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        require(user, described.add(object), object, "is described twice");
        checkEntries(user, object, frame, slot);
        slot += object.entryCount();
      }
    }
    for (FrameState frame = state; frame != null; frame = frame.caller()) {
      for (int i = 0; i < frame.slotCount(); i++) {
        VirtualObject object = VirtualObject.of(frame.slot(i));
        if (object != null) {
          boolean known = described != null && described.contains(object);
          require(user, known, object, "is not described");
        }
      }
    }
  }

  private static void checkEntries(
      Instruction user, VirtualObject object, FrameState frame, int first) {
    boolean possible =
        object.length() < 0 ? object.type().isInstantiable() : object.type().isArray();
    require(user, possible, object, "cannot be made");
    for (JavaField field : object.fields()) {
      boolean own = !field.isStatic() && object.type().isSubtypeOf(field.holder());
      require(user, own, object, "has an entry that is none of its fields");
    }
    for (int i = 0; i < object.entryCount(); i++) {
      Value value = frame.slot(first + i);
      Kind wanted = object.entryKind(i);
      boolean fits =
          value != null
              && (wanted.isReference() ? value.kind().isReference() : value.kind() == wanted);
      require(user, fits, object, "has an entry of the wrong kind");
    }
  }

  private static void require(Instruction user, boolean holds, VirtualObject object, String cause) {
    if (!holds) {
      throw new InvalidIrException(user, "in its state, a " + object.name() + " " + cause);
    }
  }
}
