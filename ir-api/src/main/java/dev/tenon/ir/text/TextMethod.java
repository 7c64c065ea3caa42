package dev.tenon.ir.text;

import dev.tenon.ir.Kind;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A declared method, with no code or profile. A class that is not declared is not loaded. */
final class TextMethod implements JavaMethod {
  private final TextModel model;
  private final JavaClass holder;
  private final String name;
  private final MethodTypeDesc signature;
  private final Set<Trait> traits;

  TextMethod(
      TextModel model, JavaClass holder, String name, MethodTypeDesc signature, Set<Trait> traits) {
    this.model = model;
    this.holder = holder;
    this.name = name;
    this.signature = signature;
    this.traits = traits;
  }

  /** The method of a function that is named after none: a static one with its kinds. */
  static TextMethod implied(TextModel model, String name, List<Kind> parameters, Kind result) {
    List<ClassDesc> types = parameters.stream().map(TextMethod::descriptorOf).toList();
    MethodTypeDesc signature = MethodTypeDesc.of(descriptorOf(result), types);
    return new TextMethod(model, model.root, name, signature, Set.of(Trait.STATIC, Trait.BOUND));
  }

  private static ClassDesc descriptorOf(Kind kind) {
    return ClassDesc.ofDescriptor(
        switch (kind) {
          case VOID -> "V";
          case I1 -> "Z";
          case I32 -> "I";
          case I64 -> "J";
          case F32 -> "F";
          case F64 -> "D";
          default -> "Ljava/lang/Object;";
        });
  }

  /** Whether it stands in for a method that the text does not declare. */
  boolean isImplied() {
    return model.methods.get(fullName()) != this;
  }

  @Override
  public JavaClass holder() {
    return holder;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String descriptor() {
    return signature.descriptorString();
  }

  @Override
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  @Override
  public List<Storage> parameters() {
    List<Storage> parameters = new ArrayList<>();
    if (!is(Trait.STATIC)) {
      parameters.add(Storage.REF);
    }
    signature.parameterList().forEach(type -> parameters.add(storage(type)));
    return parameters;
  }

  @Override
  public @Nullable JavaClass parameterType(int index) {
    int declared = is(Trait.STATIC) ? index : index - 1;
    return declared < 0 ? holder : loaded(signature.parameterType(declared));
  }

  @Override
  public Storage result() {
    return storage(signature.returnType());
  }

  @Override
  public @Nullable JavaClass resultType() {
    return loaded(signature.returnType());
  }

  private static Storage storage(ClassDesc type) {
    return Storage.of(type.descriptorString().charAt(0));
  }

  private @Nullable JavaClass loaded(ClassDesc type) {
    ClassDesc element = type;
    while (element.isArray()) {
      element = element.componentType();
    }
    return model.find(
        (element.packageName().isEmpty() ? "" : element.packageName() + ".") + type.displayName());
  }

  @Override
  public int codeSize() {
    return 0;
  }

  @Override
  public @Nullable Bytecode bytecode() {
    return null;
  }

  @Override
  public Profile profile() {
    return Profile.NONE;
  }

  @Override
  public int compiledSize() {
    return 0;
  }
}
