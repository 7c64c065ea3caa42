package dev.tenon.aot.model;

import dev.tenon.model.FlatLayout;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.platform.AheadOfTimeHost;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A class: its place in the hierarchy as this JVM has loaded it, its members as its file says. */
public final class FileClass implements JavaClass {
  final Universe universe;
  private final Class<?> type;
  private final Map<String, FileMethod> methods = new HashMap<>();
  private final List<FileField> fields = new ArrayList<>();
  private @Nullable String sourceFile;
  private boolean isRead;
  private boolean isLaidOut;
  private @Nullable FlatLayout flatLayout;
  private boolean isTried;
  private @Nullable String failure;

  FileClass(Universe universe, Class<?> type) {
    this.universe = universe;
    this.type = type;
  }

  public Class<?> javaClass() {
    return type;
  }

  /** Whether it is the program's own, and not the JDK's. */
  public boolean isOfProgram() {
    return type.getClassLoader() == universe.loader;
  }

  public boolean isThrowable() {
    return Throwable.class.isAssignableFrom(type);
  }

  /** Whether it is a primitive type, or an array of them with any number of dimensions. */
  public boolean holdsOnlyPrimitives() {
    Class<?> element = type;
    while (element.isArray()) {
      element = element.componentType();
    }
    return element.isPrimitive();
  }

  /** Its layout as a C struct, if it is a record of numbers and of other such records. */
  public @Nullable FlatLayout flatLayout() {
    if (!isLaidOut) {
      isLaidOut = true; // A record that holds itself finds no layout within.
      flatLayout = type.isRecord() ? Structs.layOut(this) : null;
    }
    return flatLayout;
  }

  /** The fields that it declares, in the order of its file. */
  public List<FileField> fields() {
    read();
    return Collections.unmodifiableList(fields);
  }

  @Nullable FileMethod declared(String name, String descriptor) {
    read();
    return methods.get(name + descriptor);
  }

  @Nullable String sourceFile() {
    read();
    return sourceFile;
  }

  List<FileClass> interfaces() {
    return Stream.of(type.getInterfaces()).map(universe::of).toList();
  }

  private void read() {
    byte[] bytes = isRead ? null : universe.loader.fileOf(type);
    isRead = true;
    if (bytes != null) {
      ClassModel file = ClassFile.of().parse(bytes);
      for (MethodModel model : file.methods()) {
        FileMethod method = new FileMethod(this, model);
        methods.put(method.name() + method.descriptor(), method);
      }
      file.fields().forEach(model -> fields.add(new FileField(this, model)));
      sourceFile =
          file.findAttribute(Attributes.sourceFile())
              .map(source -> source.sourceFile().stringValue())
              .orElse(null);
    }
  }

  /** Has the JVM verify the class and run its initializer. */
  void initialize() throws Unavailable {
    if (!isTried && !type.isHidden() && !type.isPrimitive()) {
      try {
        Class.forName(type.getName(), true, type.getClassLoader());
      } catch (ExceptionInInitializerError error) {
        failure = "the initializer of " + name() + " threw " + described(error.getCause());
      } catch (ClassNotFoundException | Error error) {
        failure = "the class " + name() + " cannot be initialized: " + described(error);
      }
    }
    isTried = true;
    if (failure != null) {
      throw new Unavailable(failure);
    }
  }

  private static String described(@Nullable Throwable thrown) {
    String text = String.valueOf(thrown).lines().findFirst().orElse("");
    return Stream.of(thrown == null ? new StackTraceElement[0] : thrown.getStackTrace())
        .filter(frame -> AheadOfTimeHost.LOADER.equals(frame.getClassLoaderName()))
        .findFirst()
        .map(frame -> text + " at " + frame.getFileName() + ":" + frame.getLineNumber())
        .orElse(text);
  }

  @Override
  public String name() {
    return type.getTypeName();
  }

  @Override
  public Storage storage() {
    return type.isPrimitive() ? Storage.of(type.descriptorString().charAt(0)) : Storage.REF;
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
    FileClass component = component();
    return component == null ? Modifier.isFinal(type.getModifiers()) : component.isLeaf();
  }

  /** Initializes it: there is no later. */
  @Override
  public boolean isInitialized() {
    try {
      initialize();
      return true;
    } catch (Unavailable unavailable) {
      return false;
    }
  }

  @Override
  public @Nullable FileClass superclass() {
    return type.getSuperclass() == null ? null : universe.of(type.getSuperclass());
  }

  @Override
  public @Nullable FileClass component() {
    return type.isArray() ? universe.of(type.componentType()) : null;
  }

  @Override
  public FileClass array() {
    return universe.of(type.arrayType());
  }

  @Override
  public boolean isSubtypeOf(JavaClass other) {
    return ((FileClass) other).type.isAssignableFrom(type);
  }

  @Override
  public HeapObject mirror() {
    return universe.constant(type);
  }

  @Override
  public @Nullable FileField field(String name) {
    return fields().stream().filter(field -> field.name().equals(name)).findFirst().orElse(null);
  }

  @Override
  public @Nullable FileMethod select(JavaMethod declared) {
    return Resolution.select(this, (FileMethod) declared);
  }

  @Override
  public @Nullable JavaClass assumeExactClass() {
    return isLeaf() ? this : null;
  }

  @Override
  public @Nullable JavaMethod assumeOnlyTarget(JavaMethod declared) {
    return isLeaf() ? select(declared) : null;
  }

  /** Nothing is ever finalized, which Java allows. */
  @Override
  public boolean assumeNoFinalizer(boolean exact) {
    return true;
  }

  @Override
  public @Nullable JavaClass findLoaded(String name) {
    return universe.loadOrNull(ClassDesc.of(name));
  }

  @Override
  public String toString() {
    return name();
  }
}
