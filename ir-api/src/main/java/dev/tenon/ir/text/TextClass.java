package dev.tenon.ir.text;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A declared class. More subclasses may exist than the text shows, so nothing can be assumed. */
final class TextClass implements JavaClass {
  enum Flag {
    INTERFACE,
    ABSTRACT,
    FINAL,
    UNINITIALIZED
  }

  private static final Set<String> ARRAY_INTERFACES =
      Set.of("java.lang.Cloneable", "java.io.Serializable");

  private final TextModel model;
  private final String name;
  private final Storage storage;
  private final @Nullable TextClass superclass;
  private final int number;
  private final BitSet supertypes = new BitSet();
  private final Set<Flag> flags;
  private @Nullable TextClass component;
  private @Nullable TextClass array;
  private @Nullable HeapObject mirror;

  TextClass(
      TextModel model,
      String name,
      Storage storage,
      @Nullable TextClass superclass,
      List<TextClass> interfaces,
      Set<Flag> flags) {
    this.model = model;
    this.name = name;
    this.storage = storage;
    this.superclass = superclass;
    this.flags = flags;
    this.number = model.nextClassNumber();
    if (superclass != null) {
      inherit(superclass);
    }
    interfaces.forEach(this::inherit);
  }

  private void inherit(TextClass supertype) {
    supertypes.or(supertype.supertypes);
    supertypes.set(supertype.number);
  }

  int number() {
    return number;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @Override
  public boolean isInterface() {
    return flags.contains(Flag.INTERFACE);
  }

  @Override
  public boolean isInstantiable() {
    return !isInterface() && !flags.contains(Flag.ABSTRACT);
  }

  @Override
  public boolean isLeaf() {
    return flags.contains(Flag.FINAL);
  }

  @Override
  public boolean isInitialized() {
    return !flags.contains(Flag.UNINITIALIZED);
  }

  @Override
  public @Nullable JavaClass superclass() {
    return superclass;
  }

  @Override
  public @Nullable JavaClass component() {
    return component;
  }

  @Override
  public TextClass array() {
    if (array == null) {
      Set<Flag> kept = isLeaf() ? Set.of(Flag.ABSTRACT, Flag.FINAL) : Set.of(Flag.ABSTRACT);
      array = new TextClass(model, name + "[]", Storage.REF, model.root, List.of(), kept);
      array.component = this;
    }
    return array;
  }

  @Override
  public boolean isSubtypeOf(JavaClass other) {
    if (other == this || (other == model.root && storage == Storage.REF)) {
      return true;
    }
    if (component != null) {
      JavaClass inner = other.component();
      return inner == null ? ARRAY_INTERFACES.contains(other.name()) : component.isSubtypeOf(inner);
    }
    return other instanceof TextClass text && text.model == model && supertypes.get(text.number);
  }

  @Override
  public HeapObject mirror() {
    if (mirror == null) {
      JavaClass type = model.wellKnown("java.lang.Class");
      mirror = new TextModel.TextObject(name + ".class", type, -1, this);
    }
    return mirror;
  }

  /** Takes a declared object as the mirror, and says false if there is one already. */
  boolean adoptMirror(HeapObject declared) {
    boolean first = mirror == null;
    mirror = declared;
    return first;
  }

  @Override
  public @Nullable JavaField field(String fieldName) {
    return model.fields.get(name + "::" + fieldName);
  }

  /** A text need not declare every override, so only this class's own methods are certain. */
  @Override
  public @Nullable JavaMethod select(JavaMethod declared) {
    JavaMethod own = model.methods.get(name + "::" + declared.name() + declared.descriptor());
    JavaMethod selected = declared.is(JavaMethod.Trait.BOUND) ? declared : own;
    return selected == null || selected.is(JavaMethod.Trait.ABSTRACT) ? null : selected;
  }

  @Override
  public @Nullable JavaClass assumeExactClass() {
    return isLeaf() ? this : null;
  }

  @Override
  public @Nullable JavaMethod assumeOnlyTarget(JavaMethod declared) {
    return isLeaf() || declared.is(JavaMethod.Trait.BOUND) ? select(declared) : null;
  }

  @Override
  public boolean assumeNoFinalizer(boolean exact) {
    return false;
  }

  @Override
  public String toString() {
    return name;
  }
}
