package dev.tenon.phase.parser;

import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A class of the test's own JVM, whose members are read from its class file. */
final class LoadedClass implements JavaClass {
  private final TestCompilation host;
  private final Class<?> type;
  private final Map<String, LoadedMethod> methods = new LinkedHashMap<>();
  private final Map<String, JavaField> fields = new HashMap<>();
  private @Nullable HeapObject mirror;
  private boolean read;

  LoadedClass(TestCompilation host, Class<?> type) {
    this.host = host;
    this.type = type;
  }

  private void read() {
    if (!read && !type.isArray() && !type.isPrimitive()) {
      ClassModel model = host.classFile(type);
      for (MethodModel method : model.methods()) {
        methods.put(
            method.methodName().stringValue() + method.methodType().stringValue(),
            new LoadedMethod(host, this, method));
      }
      for (FieldModel field : model.fields()) {
        fields.put(field.fieldName().stringValue(), new Field(this, field));
      }
    }
    read = true;
  }

  List<LoadedMethod> methods() {
    read();
    return List.copyOf(methods.values());
  }

  LoadedMethod method(String name) {
    return methods().stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }

  /** The class, then its superclasses, then all their interfaces. */
  private List<LoadedClass> lookupOrder() {
    List<Class<?>> order = new ArrayList<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      order.add(each);
    }
    order.add(Object.class);
    for (int i = 0; i < order.size(); i++) {
      order.addAll(List.of(order.get(i).getInterfaces()));
    }
    return order.stream().map(host::of).toList();
  }

  @Nullable LoadedMethod resolveMethod(String nameAndDescriptor) {
    for (LoadedClass each : lookupOrder()) {
      each.read();
      if (each.methods.containsKey(nameAndDescriptor)) {
        return each.methods.get(nameAndDescriptor);
      }
    }
    return null;
  }

  @Nullable JavaField resolveField(String name) {
    return lookupOrder().stream()
        .map(each -> each.field(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  @Override
  public String name() {
    return type.getTypeName();
  }

  @Override
  public Storage storage() {
    return Storage.of(type.descriptorString().charAt(0));
  }

  @Override
  public boolean isInterface() {
    return type.isInterface();
  }

  @Override
  public boolean isInstantiable() {
    return !Modifier.isAbstract(type.getModifiers());
  }

  @Override
  public boolean isLeaf() {
    JavaClass component = component();
    return component == null ? Modifier.isFinal(type.getModifiers()) : component.isLeaf();
  }

  @Override
  public boolean isInitialized() {
    return !host.uninitialized.contains(type);
  }

  @Override
  public @Nullable JavaClass superclass() {
    return type.getSuperclass() == null ? null : host.of(type.getSuperclass());
  }

  @Override
  public @Nullable JavaClass component() {
    return type.isArray() ? host.of(type.componentType()) : null;
  }

  @Override
  public JavaClass array() {
    return host.of(type.arrayType());
  }

  @Override
  public boolean isSubtypeOf(JavaClass other) {
    return ((LoadedClass) other).type.isAssignableFrom(type);
  }

  @Override
  public HeapObject mirror() {
    if (mirror == null) {
      mirror = host.object(Class.class, this);
    }
    return mirror;
  }

  @Override
  public @Nullable JavaField field(String name) {
    read();
    return fields.get(name);
  }

  @Override
  public @Nullable JavaMethod select(JavaMethod declared) {
    return null;
  }

  @Override
  public @Nullable JavaClass assumeExactClass() {
    return null;
  }

  @Override
  public @Nullable JavaMethod assumeOnlyTarget(JavaMethod declared) {
    return null;
  }

  @Override
  public boolean assumeNoFinalizer(boolean exact) {
    return exact;
  }

  private record Field(LoadedClass holder, FieldModel model) implements JavaField {
    @Override
    public String name() {
      return model.fieldName().stringValue();
    }

    @Override
    public Storage storage() {
      return Storage.of(model.fieldType().charAt(0));
    }

    @Override
    public @Nullable JavaClass type() {
      return holder.host.resolve(model.fieldTypeSymbol());
    }

    @Override
    public boolean isStatic() {
      return model.flags().has(AccessFlag.STATIC);
    }

    @Override
    public boolean isFinal() {
      return model.flags().has(AccessFlag.FINAL);
    }

    @Override
    public boolean isVolatile() {
      return model.flags().has(AccessFlag.VOLATILE);
    }

    @Override
    public boolean isStable() {
      return false;
    }

    @Override
    public @Nullable Object constantValue(@Nullable HeapObject object) {
      return null;
    }
  }
}
