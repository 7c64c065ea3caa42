package dev.tenon.hotspot.model;

import dev.tenon.hotspot.model.Memo.Question;
import dev.tenon.ir.Access;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Optional;
import java.util.Set;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaField;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.ResolvedJavaField;
import org.jspecify.annotations.Nullable;

/** A field of the running VM. */
public final class VmField implements JavaField {
  /** Packages of the JDK that never write a final field by reflection, nor let others. */
  private static final Set<String> TRUSTED_PACKAGES =
      Set.of(
          "java.lang",
          "java.lang.invoke",
          "sun.invoke",
          "jdk.internal.foreign",
          "jdk.internal.foreign.layout",
          "jdk.internal.reflect",
          "jdk.internal.vm.vector",
          "jdk.incubator.vector",
          "java.util.concurrent.atomic");

  /** Its one field has the lanes of a vector, a mask or a shuffle, all of which are immutable. */
  private static final String VECTOR_PAYLOAD = "jdk.internal.vm.vector.VectorSupport$VectorPayload";

  private final Universe universe;
  private final VmClass holder;
  private final HotSpotResolvedJavaField field;
  private @Nullable String name;
  private @Nullable String aliasClass;
  private @Nullable JavaClass type;

  VmField(Universe universe, VmClass holder, HotSpotResolvedJavaField field) {
    this.universe = universe;
    this.holder = holder;
    this.field = field;
  }

  /** Its distance from the start of the object, or of the class object if it is static. */
  public int offset() {
    return field.getOffset();
  }

  /** Whether it is {@code Reference.referent}, which the collector does not follow. */
  public boolean isReferent() {
    return holder.javaClass() == java.lang.ref.Reference.class && name().equals("referent");
  }

  /** The alias class of its loads and stores. A referent has none, as the collector clears it. */
  public String aliasClass() {
    if (aliasClass == null) {
      aliasClass =
          recall(Question.ALIAS_CLASS) instanceof String known
              ? known
              : remember(Question.ALIAS_CLASS, isReferent() ? Access.ANY : Access.field(this));
    }
    return aliasClass;
  }

  /** Whether this reference field of the object holds something now. */
  boolean isSetIn(VmObject object) {
    return universe.vm.constants().readFieldValue(field, object.constant()).isNonNull();
  }

  @Override
  public VmClass holder() {
    return holder;
  }

  @Override
  public String name() {
    if (name == null) {
      name =
          recall(Question.FIELD_NAME) instanceof String known
              ? known
              : remember(Question.FIELD_NAME, field.getName());
    }
    return name;
  }

  private @Nullable Object recall(Question question) {
    return universe.memo.find(question, field.getDeclaringClass(), null, keyOf(field));
  }

  private String remember(Question question, String answer) {
    return universe.memo.keep(question, field.getDeclaringClass(), null, keyOf(field), answer);
  }

  /** Tells the fields of one class apart. */
  static int keyOf(ResolvedJavaField field) {
    return field.isStatic() ? -field.getOffset() : field.getOffset();
  }

  @Override
  public Storage storage() {
    return Universe.storage(field.getJavaKind());
  }

  @Override
  public @Nullable JavaClass type() {
    if (type == null) {
      type = universe.ifLoaded(field.getType(), holder);
    }
    return type;
  }

  @Override
  public boolean isStatic() {
    return field.isStatic();
  }

  @Override
  public boolean isFinal() {
    return field.isFinal();
  }

  @Override
  public boolean isVolatile() {
    return field.isVolatile();
  }

  @Override
  public boolean isStable() {
    return field.isStable();
  }

  @Override
  public @Nullable Object constantValue(@Nullable HeapObject object) {
    VmObject owner = (VmObject) object;
    if (owner == null ? !isStatic() : !owner.type().isSubtypeOf(holder)) {
      return null;
    }
    if (owner != null
        && holder.javaClass() == java.lang.invoke.CallSite.class
        && name().equals("target")) {
      return universe.literal(owner.constant().getCallSiteTarget(universe.assumptions), 0);
    }
    boolean fixed = isFinal() && isTrusted();
    if (!fixed && !isStable()) {
      return null;
    }
    JavaConstant value =
        universe.vm.constants().readFieldValue(field, owner == null ? null : owner.constant());
    // A stable field is constant only once set; the JDK sets some final ones late, by Unsafe.
    boolean mayBeUnset = isStable() && (!fixed || storage() == Storage.REF);
    if (value == null || (mayBeUnset && value.isDefaultForKind())) {
      return null;
    }
    Object literal =
        universe.literal(value, isStable() ? field.getType().getName().lastIndexOf('[') + 1 : 0);
    if (literal instanceof VmObject lanes && holder.name().equals(VECTOR_PAYLOAD)) {
      lanes.freeze();
    }
    return literal;
  }

  private boolean isTrusted() {
    Class<?> type = holder.javaClass();
    if (isStatic()) {
      return type != System.class || storage() != Storage.REF; // System.setOut and its siblings
    }
    return type.isHidden()
        || holder.isRecord()
        || type == Optional.class
        || (type.getClassLoader() == null && TRUSTED_PACKAGES.contains(type.getPackageName()));
  }

  @Override
  public String toString() {
    return holder + "." + name();
  }
}
