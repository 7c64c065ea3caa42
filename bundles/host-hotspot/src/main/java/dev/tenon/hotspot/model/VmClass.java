package dev.tenon.hotspot.model;

import dev.tenon.hotspot.model.Memo.Question;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaField;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.hotspot.HotSpotResolvedObjectType;
import jdk.vm.ci.meta.ResolvedJavaField;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import jdk.vm.ci.meta.UnresolvedJavaType;
import org.jspecify.annotations.Nullable;

/** A class of the running VM. */
public final class VmClass implements JavaClass {
  private final Universe universe;
  private final ResolvedJavaType type;
  private final Class<?> mirror;
  private final Map<Integer, VmField> fields = new HashMap<>(0);
  private final Map<String, @Nullable VmField> fieldsByName = new HashMap<>(0);
  private @Nullable VmClass component;
  private @Nullable String name;
  private @Nullable String sourceFile;
  private @Nullable Boolean leaf;
  private long pointer;

  /** What this compilation has been told, and has assumed where it was an answer. */
  private boolean askedForExactClass;

  private @Nullable VmClass exactClass;

  private final Map<JavaMethod, JavaMethod> onlyTargets = new HashMap<>(0);

  VmClass(Universe universe, ResolvedJavaType type) {
    this.universe = universe;
    this.type = type;
    this.mirror = HotSpotJVMCIRuntime.runtime().getMirror(type);
  }

  /** JVMCI's view of a class that is not primitive. */
  public HotSpotResolvedObjectType objectType() {
    return (HotSpotResolvedObjectType) type;
  }

  /** The address of its {@code Klass}. Asking makes the compiled code keep the class alive. */
  public long pointer() {
    if (pointer == 0) {
      pointer =
          universe.memo.find(Question.KLASS, type) instanceof Long known
              ? known
              : universe.memo.keep(Question.KLASS, type, universe.vm.klassOf(type));
      universe.embed(this);
    }
    return pointer;
  }

  @Nullable String sourceFile() {
    if (sourceFile == null) {
      sourceFile =
          universe.memo.find(Question.SOURCE_FILE, type) instanceof String known
              ? known
              : universe.memo.keep(
                  Question.SOURCE_FILE,
                  type,
                  Objects.requireNonNullElse(type.getSourceFileName(), ""));
    }
    return sourceFile.isEmpty() ? null : sourceFile;
  }

  Class<?> javaClass() {
    return mirror;
  }

  @Override
  public String name() {
    if (name == null) {
      name = mirror.getTypeName();
    }
    return name;
  }

  @Override
  public Storage storage() {
    return Universe.storage(type.getJavaKind());
  }

  @Override
  public boolean isInterface() {
    return mirror.isInterface();
  }

  @Override
  public boolean isInstantiable() {
    return type.isInstanceClass() && !type.isAbstract() && mirror != Class.class;
  }

  @Override
  public boolean isLeaf() {
    if (leaf == null) {
      VmClass element = component();
      leaf = element == null ? mirror.isPrimitive() || type.isFinalFlagSet() : element.isLeaf();
    }
    return leaf;
  }

  @Override
  public boolean isInitialized() {
    return type.isInitialized();
  }

  @Override
  public @Nullable VmClass superclass() {
    return universe.ifLoaded(type.getSuperclass());
  }

  @Override
  public @Nullable VmClass component() {
    if (component == null && mirror.isArray()) {
      component = universe.of(type.getComponentType());
    }
    return component;
  }

  @Override
  public VmClass array() {
    return universe.of(type.getArrayClass());
  }

  @Override
  public boolean isSubtypeOf(JavaClass other) {
    if (other == this) {
      return true;
    }
    // The reflective test is a native call, so the plain cases come first.
    VmClass wanted = (VmClass) other;
    return wanted.mirror == Object.class
        ? !mirror.isPrimitive()
        : !wanted.isLeaf() && wanted.mirror.isAssignableFrom(mirror);
  }

  @Override
  public VmObject mirror() {
    return universe.object(universe.vm.constants().asJavaClass(type));
  }

  @Override
  public @Nullable VmClass findLoaded(String className) {
    String descriptor = "L" + className.replace('.', '/') + ";";
    return universe.ifLoaded(type.lookupType(UnresolvedJavaType.create(descriptor), false));
  }

  @Override
  public @Nullable VmField field(String fieldName) {
    if (!fieldsByName.containsKey(fieldName)) {
      fieldsByName.put(fieldName, search(fieldName));
    }
    return fieldsByName.get(fieldName);
  }

  @Override
  public @Nullable VmField fieldAt(long offset) {
    for (ResolvedJavaField field : type.getInstanceFields(true)) {
      if (field.getOffset() == offset && !field.isInternal()) {
        return universe.of(field.getDeclaringClass()).field(field);
      }
    }
    return null;
  }

  @Override
  public List<JavaField> recordFields() {
    if (!isRecord()) {
      return List.of();
    }
    List<JavaField> found = new ArrayList<>();
    for (ResolvedJavaField declared : type.getInstanceFields(false)) {
      found.add(field(declared));
    }
    return found;
  }

  /** Reflection takes a native call even to say no. */
  boolean isRecord() {
    ResolvedJavaType parent = isLeaf() ? type.getSuperclass() : null;
    return parent != null && parent.getName().equals("Ljava/lang/Record;") && mirror.isRecord();
  }

  private @Nullable VmField search(String fieldName) {
    for (ResolvedJavaField[] declared :
        List.of(type.getInstanceFields(false), type.getStaticFields())) {
      for (ResolvedJavaField field : declared) {
        if (field.getName().equals(fieldName)) {
          return field(field);
        }
      }
    }
    return null;
  }

  /** The one wrapper of a field that this class declares. */
  VmField field(ResolvedJavaField field) {
    Integer key = VmField.keyOf(field);
    VmField known = fields.get(key);
    if (known == null) {
      known = new VmField(universe, this, (HotSpotResolvedJavaField) field);
      fields.put(key, known);
    }
    return known;
  }

  @Override
  public @Nullable JavaMethod select(JavaMethod declared) {
    ResolvedJavaMethod method = ((VmMethod) declared).resolved();
    int hash = method.hashCode();
    if (universe.memo.find(Question.SELECTION, type, method, hash)
            instanceof HotSpotResolvedJavaMethod known
        && Memo.isCurrent(known)) {
      return concrete(known);
    }
    ResolvedJavaMethod selected =
        type.isLinked() ? type.resolveMethod(method, method.getDeclaringClass()) : null;
    return selected == null
        ? null
        : concrete(universe.memo.keep(Question.SELECTION, type, method, hash, selected));
  }

  @Override
  public @Nullable JavaClass assumeExactClass() {
    if (!askedForExactClass) {
      askedForExactClass = true;
      exactClass = universe.ifLoaded(universe.assume(type.findLeafConcreteSubtype()));
    }
    return exactClass;
  }

  @Override
  public @Nullable JavaMethod assumeOnlyTarget(JavaMethod declared) {
    JavaMethod target = onlyTargets.get(declared);
    if (target == null) {
      target = searchOnlyTarget(declared);
    }
    if (target != null) {
      onlyTargets.put(declared, target);
    }
    return target;
  }

  /** The VM looks through all subclasses, so a no is remembered: it is always safe. */
  private @Nullable JavaMethod searchOnlyTarget(JavaMethod declared) {
    ResolvedJavaMethod method = ((VmMethod) declared).resolved();
    int hash = method.hashCode();
    if (!type.isLinked()
        || !method.getDeclaringClass().isLinked()
        || universe.memo.find(Question.POLYMORPHIC, type, method, hash) != null) {
      return null;
    }
    JavaMethod target = concrete(universe.assume(type.findUniqueConcreteMethod(method)));
    if (target == null) {
      universe.memo.keep(Question.POLYMORPHIC, type, method, hash, true);
    }
    // An interface call that selects a method which is not public throws.
    boolean throwing =
        target != null
            && declared.holder().isInterface()
            && !((VmMethod) target).resolved().isPublic();
    return throwing ? null : target;
  }

  private @Nullable JavaMethod concrete(@Nullable ResolvedJavaMethod method) {
    return method == null || method.isAbstract() ? null : universe.of(method);
  }

  @Override
  public boolean assumeNoFinalizer(boolean exact) {
    if (mirror.isArray()) {
      return true;
    }
    if (isInterface() || type.hasFinalizer()) {
      return false;
    }
    return exact || Boolean.FALSE.equals(universe.assume(type.hasFinalizableSubclass()));
  }

  /** Whether code of the other class may name this one, as resolution would check. */
  boolean isAccessibleFrom(VmClass user) {
    VmClass element = component();
    if (element != null) {
      return element.isAccessibleFrom(user);
    }
    if (mirror.isPrimitive()) {
      return true;
    }
    Module home = mirror.getModule();
    Module other = user.mirror.getModule();
    String packageName = mirror.getPackageName();
    if (home == other) {
      return type.isPublic() || packageName.equals(user.mirror.getPackageName());
    }
    return type.isPublic() && other.canRead(home) && home.isExported(packageName, other);
  }

  @Override
  public String toString() {
    return name();
  }
}
