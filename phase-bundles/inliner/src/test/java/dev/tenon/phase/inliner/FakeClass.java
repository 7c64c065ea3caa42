package dev.tenon.phase.inliner;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class whose subclasses are all known, as a JVM's loaded classes are. */
final class FakeClass implements JavaClass {
  final Map<String, FakeMethod> methods = new HashMap<>();
  boolean initialized = true;

  private final String name;
  private final boolean isInterface;
  private final @Nullable FakeClass superclass;
  private final List<FakeClass> supertypes;
  private final List<FakeClass> subtypes = new ArrayList<>();

  /** The first supertype of a class is its superclass. */
  FakeClass(String name, boolean isInterface, FakeClass... supertypes) {
    this.name = name;
    this.isInterface = isInterface;
    this.supertypes = List.of(supertypes);
    this.superclass = isInterface || supertypes.length == 0 ? null : supertypes[0];
    for (FakeClass supertype : supertypes) {
      supertype.subtypes.add(this);
    }
  }

  /** Declares a method that takes the receiver and gives an int. */
  FakeMethod virtual(String methodName, JavaMethod.Trait... traits) {
    return declare(methodName, Storage.INT, 1, traits);
  }

  /** Declares a static method that takes an object and gives an int. */
  FakeMethod function(String methodName, int size) {
    return declare(methodName, Storage.INT, 1, JavaMethod.Trait.STATIC).sized(size);
  }

  FakeMethod declare(String methodName, Storage result, int objects, JavaMethod.Trait... traits) {
    FakeMethod method = new FakeMethod(this, methodName, result, objects, traits);
    methods.put(methodName, method);
    return method;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Storage storage() {
    return Storage.REF;
  }

  @Override
  public boolean isInterface() {
    return isInterface;
  }

  @Override
  public boolean isInstantiable() {
    return !isInterface;
  }

  @Override
  public boolean isLeaf() {
    return false;
  }

  @Override
  public boolean isInitialized() {
    return initialized;
  }

  @Override
  public @Nullable JavaClass superclass() {
    return superclass;
  }

  @Override
  public @Nullable JavaClass component() {
    return null;
  }

  @Override
  public JavaClass array() {
    throw new UnsupportedOperationException("the inliner makes no arrays");
  }

  @Override
  public boolean isSubtypeOf(JavaClass other) {
    return equals(other) || supertypes.stream().anyMatch(type -> type.isSubtypeOf(other));
  }

  @Override
  public HeapObject mirror() {
    throw new UnsupportedOperationException("the inliner needs no class objects");
  }

  @Override
  public @Nullable JavaField field(String fieldName) {
    return null;
  }

  @Override
  public @Nullable JavaMethod select(JavaMethod declared) {
    JavaMethod own = methods.get(declared.name());
    return own != null || superclass == null ? own : superclass.select(declared);
  }

  @Override
  public @Nullable JavaClass assumeExactClass() {
    if (isInterface) {
      return subtypes.size() == 1 ? subtypes.getFirst().assumeExactClass() : null;
    }
    return subtypes.isEmpty() ? this : null;
  }

  @Override
  public @Nullable JavaMethod assumeOnlyTarget(JavaMethod declared) {
    Set<JavaMethod> targets = new HashSet<>();
    collectTargets(declared, targets);
    return targets.size() == 1 ? targets.iterator().next() : null;
  }

  private void collectTargets(JavaMethod declared, Set<JavaMethod> targets) {
    JavaMethod selected = isInterface ? null : select(declared);
    if (selected != null) {
      targets.add(selected);
    }
    subtypes.forEach(type -> type.collectTargets(declared, targets));
  }

  @Override
  public boolean assumeNoFinalizer(boolean exact) {
    return true;
  }
}
