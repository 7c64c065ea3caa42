package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Kind;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type of lane and a shape, as one compilation finds them. The library's own object exists only
 * once the class of the lane type is initialized, and only that tells how wide the shape Max is.
 */
final class Species {
  private final Storage lane;
  private final int shape;
  private final @Nullable HeapObject object;
  private final int lanes;
  private final @Nullable Form[] forms = new Form[Slot.ROLES.size()];

  Species(Storage lane, int shape, @Nullable HeapObject object) {
    this.lane = lane;
    this.shape = shape;
    this.object = object;
    this.lanes = Library.read(object, "laneCount") instanceof Integer count ? count : 0;
  }

  Storage lane() {
    return lane;
  }

  /** An index of {@link Names#SHAPES}. */
  int shape() {
    return shape;
  }

  boolean exists() {
    return object != null;
  }

  HeapObject object() {
    return Objects.requireNonNull(object);
  }

  int lanes() {
    return lanes;
  }

  /** Whether the IR has such vectors, which it has not for the widest machines' shape Max. */
  boolean hasKind() {
    return Kind.hasVector(lane, lanes);
  }

  Kind kind() {
    return Kind.vector(lane, lanes);
  }

  /** Its vectors, its masks, its shuffles, or itself. */
  Form form(Slot role) {
    Form form = forms[role.ordinal()];
    if (form == null) {
      form = new Form(this, role, object == null ? null : classOf(role, object));
      forms[role.ordinal()] = form;
    }
    return form;
  }

  private static @Nullable JavaClass classOf(Slot role, HeapObject species) {
    return switch (role) {
      case VECTOR -> Library.readClass(species, "vectorType");
      case MASK -> Library.readClass(species, "maskType");
      case SHUFFLE -> Library.readClass(species, "shuffleType");
      default -> species.type();
    };
  }
}
