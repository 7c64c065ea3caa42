package dev.tenon.ir;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.plugin.Compilation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The classes that {@link Op#BOX} makes: those whose {@code valueOf} takes small numbers from a
 * cache, and allocates the others.
 */
public enum Box {
  CHARACTER("java.lang.Character", "java.lang.Character$CharacterCache", 0),
  SHORT("java.lang.Short", "java.lang.Short$ShortCache", Byte.MIN_VALUE),
  INTEGER("java.lang.Integer", "java.lang.Integer$IntegerCache", Byte.MIN_VALUE),
  LONG("java.lang.Long", "java.lang.Long$LongCache", Byte.MIN_VALUE);

  private static final Box[] ALL = values();

  private final String className;
  private final String cacheName;
  private final int leastCached;

  Box(String className, String cacheName, int leastCached) {
    this.className = className;
    this.cacheName = cacheName;
    this.leastCached = leastCached;
  }

  /** The one for a class, or null if it is none of them. */
  public static @Nullable Box of(JavaClass type) {
    for (Box box : ALL) {
      if (box.className.equals(type.name())) {
        return box;
      }
    }
    return null;
  }

  /** The field that holds the number in one of these classes. */
  public static JavaField field(JavaClass type) {
    return Objects.requireNonNull(type.field("value"), "the box's class has no field value");
  }

  /** The number in the cache's first element. */
  public int leastCached() {
    return leastCached;
  }

  /** The library's array of cached boxes; null until that exists, and no box may be built. */
  public @Nullable HeapObject cache(Compilation compilation) {
    JavaClass holder = compilation.wellKnown(cacheName);
    JavaField field = holder.isInitialized() ? holder.field("cache") : null;
    return field != null && field.constantValue(null) instanceof HeapObject array ? array : null;
  }
}
