package dev.tenon.phase.vectorapi;

import dev.tenon.model.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the name of one of the API's classes says. The same in every compilation. */
final class Names {
  static final String PACKAGE = "jdk.incubator.vector.";

  static final List<Storage> LANES =
      List.of(
          Storage.BYTE, Storage.SHORT, Storage.INT, Storage.LONG, Storage.FLOAT, Storage.DOUBLE);

  /** In the order of {@code VectorShape}'s constants. */
  static final List<String> SHAPES = List.of("64", "128", "256", "512", "Max");

  static final int ANY_SHAPE = -1;

  /**
   * What all instances of a class have in common.
   *
   * @param lane null if they may have any
   * @param shape an index of {@link #SHAPES}, or {@link #ANY_SHAPE}
   */
  record Meaning(Slot role, @Nullable Storage lane, int shape) {}

  private static final Map<String, Meaning> MEANINGS = new HashMap<>();

  static {
    for (Slot role : Slot.ROLES) {
      String word = capitalized(role);
      Meaning any = new Meaning(role, null, ANY_SHAPE);
      MEANINGS.put(PACKAGE + (role == Slot.VECTOR ? word : "Vector" + word), any);
      MEANINGS.put(PACKAGE + "Abstract" + word, any);
    }
    for (Storage lane : LANES) {
      String word = capitalized(lane);
      MEANINGS.put(laneClass(lane), new Meaning(Slot.VECTOR, lane, ANY_SHAPE));
      MEANINGS.put(
          laneClass(lane) + "$" + word + "Species", new Meaning(Slot.SPECIES, lane, ANY_SHAPE));
      for (int shape = 0; shape < SHAPES.size(); shape++) {
        String stem = word + SHAPES.get(shape);
        String vector = PACKAGE + stem + "Vector";
        MEANINGS.put(vector, new Meaning(Slot.VECTOR, lane, shape));
        MEANINGS.put(vector + "$" + stem + "Mask", new Meaning(Slot.MASK, lane, shape));
        MEANINGS.put(vector + "$" + stem + "Shuffle", new Meaning(Slot.SHUFFLE, lane, shape));
      }
    }
  }

  private Names() {}

  /** Null for any class but those of vectors, masks, shuffles and species. */
  static @Nullable Meaning of(String className) {
    return MEANINGS.get(className);
  }

  /** Such as {@code IntVector}, which has the species as constants. */
  static String laneClass(Storage lane) {
    return PACKAGE + capitalized(lane) + "Vector";
  }

  private static String capitalized(Enum<?> constant) {
    return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
  }
}
