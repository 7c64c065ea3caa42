package dev.tenon.ir.text;

import dev.tenon.ir.Callee;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.ValueLayouts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The classes, objects, members and callees of one text: a class model with no JVM behind it. The
 * primitive types and {@code Object} are there from the start, and arrays are made on demand.
 */
final class TextModel implements ValueLayouts {
  static final String OBJECT = "java.lang.Object";

  /** As in class files. */
  static final int MAX_DIMENSIONS = 255;

  private static final long FLAT_BIT = 1 << 16;
  private static final long NULL_FREE_BIT = 1 << 17;

  private int classCount;
  final Map<JavaClass, FlatLayout> flat = new HashMap<>();
  final Map<String, TextClass> classes = new HashMap<>();
  final Map<String, HeapObject> objects = new HashMap<>();
  final Map<String, JavaField> fields = new HashMap<>();
  final Map<String, JavaMethod> methods = new HashMap<>();
  final Map<String, Callee> callees = new HashMap<>();
  final TextClass root = new TextClass(this, OBJECT, Storage.REF, null, List.of(), Set.of());

  TextModel() {
    classes.put(OBJECT, root);
    for (Storage storage : Storage.values()) {
      if (storage != Storage.REF && storage != Storage.NARROW) {
        String name = Spelling.word(storage);
        Set<TextClass.Flag> flags = Set.of(TextClass.Flag.FINAL, TextClass.Flag.ABSTRACT);
        classes.put(name, new TextClass(this, name, storage, null, List.of(), flags));
      }
    }
  }

  @Override
  public @Nullable FlatLayout flatLayout(JavaClass type) {
    return flat.get(type);
  }

  @Override
  public long bits(ArrayProperty property) {
    long bits = property == ArrayProperty.FLAT ? FLAT_BIT : FLAT_BIT | NULL_FREE_BIT;
    return flat.isEmpty() ? 0 : bits;
  }

  /** The class's number, with a gap where the properties lie. */
  @Override
  public long classId(JavaClass type) {
    long number = ((TextClass) type).number();
    return number % FLAT_BIT + number / FLAT_BIT * 2 * NULL_FREE_BIT;
  }

  int nextClassNumber() {
    return classCount++;
  }

  /** A declared class or an array of one; null for any other name. */
  @Nullable TextClass find(String name) {
    int end = name.length();
    while (name.startsWith("[]", end - 2)) {
      end -= 2;
    }
    int dimensions = (name.length() - end) / 2;
    TextClass type = dimensions > MAX_DIMENSIONS ? null : classes.get(name.substring(0, end));
    for (int i = 0; type != null && i < dimensions; i++) {
      type = type.array();
    }
    return type;
  }

  /** A class that a phase asks for by name. If the text did not declare it, it is a plain class. */
  TextClass wellKnown(String name) {
    return classes.computeIfAbsent(
        name, _ -> new TextClass(this, name, Storage.REF, root, List.of(), Set.of()));
  }

  /** A declared object, of which nothing is known beyond these facts. */
  static final class TextObject implements HeapObject {
    private final String name;
    private final JavaClass type;
    private final int length;
    private final @Nullable JavaClass mirrored;

    TextObject(String name, JavaClass type, int length, @Nullable JavaClass mirrored) {
      this.name = name;
      this.type = type;
      this.length = length;
      this.mirrored = mirrored;
    }

    @Override
    public JavaClass type() {
      return type;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public int length() {
      return length;
    }

    @Override
    public @Nullable Object constantElement(int index) {
      return null;
    }

    @Override
    public @Nullable JavaClass mirrored() {
      return mirrored;
    }

    @Override
    public @Nullable JavaMethod invocationTarget() {
      return null;
    }
  }

  /** A declared field. Only a static one can have a known value. */
  record TextField(
      JavaClass holder,
      String name,
      Storage storage,
      @Nullable JavaClass type,
      boolean isStatic,
      boolean isFinal,
      boolean isVolatile,
      boolean isStable,
      @Nullable Object value)
      implements JavaField {
    @Override
    public @Nullable Object constantValue(@Nullable HeapObject object) {
      return value;
    }
  }

  record TextCallee(String name, boolean mayThrow) implements Callee {}
}
