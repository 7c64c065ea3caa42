package dev.tenon.aot.model;

import dev.tenon.platform.Survey;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The classes of a program that is running in this JVM. Constants come from private copies of them,
 * whose initializers may have made other values, and whose tables the program has not filled. Code
 * with such a constant would give other results than the program's own.
 */
final class Originals {
  private record Pair(@Nullable Object copy, @Nullable Object original) {}

  private final Internals internals;
  private final Survey.ClassFiles files;
  private final Map<FileField, Boolean> verdicts = new HashMap<>();

  Originals(Internals internals, Survey.ClassFiles files) {
    this.internals = internals;
    this.files = files;
  }

  /** Checks a static final field of an initialized class, and all that is final from there on. */
  void compare(FileField field) throws Unavailable {
    Boolean isAlike = verdicts.get(field);
    if (isAlike == null) {
      isAlike = isAlike(field);
      verdicts.put(field, isAlike);
    }
    if (!isAlike) {
      throw new Unavailable(
          "it reads the static "
              + field
              + ", which is not what its initializer makes in a second run; pass it as an argument");
    }
  }

  private boolean isAlike(FileField field) throws Unavailable {
    Class<?> copy = field.holder().javaClass();
    try {
      // A class that was made up for the program need not have an original.
      Class<?> original =
          field.holder().isOfProgram() && !copy.isSynthetic()
              ? files.running(copy.getName())
              : null;
      if (original == null) {
        return true;
      }
      Class<?> type = Objects.requireNonNull(field.type()).javaClass();
      return areAlike(
          internals.read(copy, field.name(), type, null),
          read(original.getDeclaredField(field.name()), null));
    } catch (ReflectiveOperationException | LinkageError cause) {
      throw new Unavailable("the program's own " + field + " cannot be read: " + cause);
    }
  }

  private boolean areAlike(@Nullable Object firstCopy, @Nullable Object firstOriginal) {
    IdentityHashMap<Object, Object> seen = new IdentityHashMap<>();
    ArrayDeque<Pair> pending = new ArrayDeque<>(List.of(new Pair(firstCopy, firstOriginal)));
    while (!pending.isEmpty()) {
      Pair pair = pending.remove();
      Object copy = pair.copy();
      Object original = pair.original();
      if (copy == original) {
        continue;
      }
      if (copy == null || original == null) {
        return false;
      }
      if (seen.put(copy, original) != original && !addParts(copy, original, pending)) {
        return false;
      }
    }
    return true;
  }

  /** Tells whether two objects are alike if their parts are. */
  private boolean addParts(Object copy, Object original, ArrayDeque<Pair> parts) {
    Class<?> type = copy.getClass();
    // The name of a lambda's class tells nothing.
    if (!original.getClass().isHidden() && !type.getName().equals(original.getClass().getName())) {
      return false;
    }
    if (copy instanceof Class<?> mirror) {
      return original instanceof Class<?> other && mirror.getName().equals(other.getName());
    }
    if (copy instanceof Object[] elements && original instanceof Object[] others) {
      for (int i = 0; i < Math.min(elements.length, others.length); i++) {
        parts.add(new Pair(elements[i], others[i]));
      }
      return elements.length == others.length;
    }
    if (type.isArray()) {
      return Objects.deepEquals(copy, original);
    }
    List<Field> fields = finalFields(type);
    List<Field> others = finalFields(original.getClass());
    for (int i = 0; i < Math.min(fields.size(), others.size()); i++) {
      Pair values = new Pair(read(fields.get(i), copy), read(others.get(i), original));
      if (!fields.get(i).getType().isPrimitive()) {
        parts.add(values);
      } else if (!Objects.equals(values.copy(), values.original())) {
        return false;
      }
    }
    return fields.size() == others.size();
  }

  private static List<Field> finalFields(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> holder = type; holder != null; holder = holder.getSuperclass()) {
      for (Field field : holder.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.FINAL | Modifier.STATIC)) == Modifier.FINAL) {
          fields.add(field);
        }
      }
    }
    return fields;
  }

  private @Nullable Object read(Field field, @Nullable Object object) {
    return internals.read(field.getDeclaringClass(), field.getName(), field.getType(), object);
  }
}
