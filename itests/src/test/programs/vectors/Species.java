package vectors;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorSpecies;

/** A species, with the static field by which code names it. */
record Species(Field field, VectorSpecies<?> value) {
  static final List<Species> ALL = all();

  private static List<Species> all() {
    List<Species> all = new ArrayList<>();
    for (Class<?> holder :
        List.of(
            ByteVector.class,
            ShortVector.class,
            IntVector.class,
            LongVector.class,
            FloatVector.class,
            DoubleVector.class)) {
      for (String shape : List.of("64", "128", "256", "512", "MAX")) {
        Field field = field(holder, "SPECIES_" + shape);
        all.add(new Species(field, (VectorSpecies<?>) read(field)));
      }
    }
    return all;
  }

  static Field field(Class<?> holder, String name) {
    try {
      return holder.getField(name);
    } catch (NoSuchFieldException missing) {
      throw new LinkageError(name, missing);
    }
  }

  static Object read(Field field) {
    try {
      return field.get(null);
    } catch (IllegalAccessException hidden) {
      throw new LinkageError(field.getName(), hidden);
    }
  }

  /** The species of the same shape that has other lanes. */
  Species withLane(Class<?> lane) {
    return ALL.stream()
        .filter(each -> each.lane() == lane && each.value.vectorShape() == value.vectorShape())
        .findFirst()
        .orElseThrow();
  }

  /** Such as {@code IntVector}. */
  Class<?> vectorClass() {
    return field.getDeclaringClass();
  }

  Class<?> lane() {
    return value.elementType();
  }

  int length() {
    return value.length();
  }

  boolean isFloating() {
    return lane() == float.class || lane() == double.class;
  }

  /** Such as {@code int256}. */
  @Override
  public String toString() {
    return lane() + field.getName().substring("SPECIES_".length());
  }
}
