package dev.tenon.ir;

import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;

/**
 * How an object of the Vector API keeps its lanes in its payload array. Vectors and shuffles keep
 * them as they are. A mask keeps a boolean for each lane, so its stored form is bytes of 0 and 1.
 */
public final class StoredForm {
  private StoredForm() {}

  /** Whether this class of the Vector API is a mask's. */
  static boolean isMask(JavaClass box) {
    for (JavaClass each = box; each != null; each = each.superclass()) {
      if (each.name().equals("jdk.incubator.vector.VectorMask")) {
        return true;
      }
    }
    return false;
  }

  /** The type of the payload's elements, in an object of this class with such lanes. */
  public static Storage element(JavaClass box, Kind lanes) {
    return isMask(box) ? Storage.BOOLEAN : lanes.lane();
  }

  /** The kind of the stored form of such lanes. */
  public static Kind kind(JavaClass box, Kind lanes) {
    return lanes.withLane(element(box, lanes));
  }

  /** Builds the stored form of what {@link Op#VECTOR_BOX} takes. */
  public static Value from(Builder builder, JavaClass box, Value lanes) {
    if (!isMask(box)) {
      return lanes;
    }
    VectorBuilder vectors = new VectorBuilder(builder);
    return vectors.lanewise(
        Lanewise.NEG, vectors.convert(LaneConversion.CAST, kind(box, lanes.kind()), lanes));
  }

  /** Builds what {@link Op#VECTOR_UNBOX} gives, of this kind, from the stored form. */
  public static Value toLanes(Builder builder, JavaClass box, Value stored, Kind lanes) {
    if (!isMask(box)) {
      return stored;
    }
    VectorBuilder vectors = new VectorBuilder(builder);
    return vectors.convert(LaneConversion.CAST, lanes, vectors.lanewise(Lanewise.NEG, stored));
  }
}
