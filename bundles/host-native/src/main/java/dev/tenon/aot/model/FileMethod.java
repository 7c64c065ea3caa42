package dev.tenon.aot.model;

import dev.tenon.aot.desugar.Desugaring;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.lang.classfile.Attributes;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.LineNumberInfo;
import java.lang.classfile.attribute.LineNumberTableAttribute;
import java.lang.classfile.attribute.LocalVariableInfo;
import java.lang.classfile.attribute.LocalVariableTableAttribute;
import java.lang.classfile.attribute.MethodParameterInfo;
import java.lang.classfile.constantpool.Utf8Entry;
import java.lang.constant.ClassDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method as its class file declares it. */
public final class FileMethod implements JavaMethod {
  /** Nothing has run, but what is compiled ahead of time is mostly there for its long loops. */
  private static final Profile KERNEL =
      new Profile() {
        @Override
        public double usualTrips() {
          return 500;
        }
      };

  private final FileClass holder;
  private final MethodModel model;
  private final @Nullable CodeAttribute code;
  private final List<Storage> parameters;
  private @Nullable FileBytecode bytecode;

  FileMethod(FileClass holder, MethodModel model) {
    this.holder = holder;
    this.model = model;
    this.code = model.findAttribute(Attributes.code()).orElse(null);
    List<Storage> storages = new ArrayList<>();
    if (!has(AccessFlag.STATIC)) {
      storages.add(Storage.REF);
    }
    model.methodTypeSymbol().parameterList().forEach(type -> storages.add(storage(type)));
    this.parameters = List.copyOf(storages);
  }

  private static Storage storage(ClassDesc type) {
    return Storage.of(type.descriptorString().charAt(0));
  }

  boolean has(AccessFlag flag) {
    return model.flags().has(flag);
  }

  /** Whether it stands for an {@code invokedynamic}, and so is in no source file. */
  @Override
  public boolean isGlue() {
    return holder.isOfProgram() && Desugaring.hasMade(holder.name(), name());
  }

  /** The name of a static method's parameter, if the class was compiled with such names. */
  public @Nullable String parameterName(int index) {
    List<MethodParameterInfo> declared =
        model
            .findAttribute(Attributes.methodParameters())
            .map(attribute -> attribute.parameters())
            .orElse(List.of());
    if (declared.size() == parameters.size()) {
      return declared.get(index).name().map(Utf8Entry::stringValue).orElse(null);
    }
    int slot = parameters.subList(0, index).stream().mapToInt(Storage::slots).sum();
    if (code != null) {
      for (LocalVariableTableAttribute table :
          code.findAttributes(Attributes.localVariableTable())) {
        for (LocalVariableInfo local : table.localVariables()) {
          if (local.slot() == slot && local.startPc() == 0) {
            return local.name().stringValue();
          }
        }
      }
    }
    return null;
  }

  @Override
  public FileClass holder() {
    return holder;
  }

  @Override
  public String name() {
    return model.methodName().stringValue();
  }

  @Override
  public String descriptor() {
    return model.methodType().stringValue();
  }

  @Override
  public boolean is(Trait trait) {
    return switch (trait) {
      case STATIC -> has(AccessFlag.STATIC);
      case BOUND ->
          has(AccessFlag.STATIC)
              || has(AccessFlag.PRIVATE)
              || has(AccessFlag.FINAL)
              || holder.isLeaf()
              || is(Trait.CONSTRUCTOR);
      case ABSTRACT -> has(AccessFlag.ABSTRACT);
      case NATIVE -> has(AccessFlag.NATIVE);
      case SYNCHRONIZED -> has(AccessFlag.SYNCHRONIZED);
      case CONSTRUCTOR -> name().equals("<init>");
      // Nothing is left of an exception's constructor once its message is not built.
      case FORCE_INLINE -> (is(Trait.CONSTRUCTOR) && holder.isThrowable()) || isGlue();
      case NEVER_INLINE -> code == null;
      case CALLER_SENSITIVE, RELAY -> false;
    };
  }

  @Override
  public List<Storage> parameters() {
    return parameters;
  }

  @Override
  public @Nullable FileClass parameterType(int index) {
    int declared = is(Trait.STATIC) ? index : index - 1;
    return declared < 0
        ? holder
        : holder.universe.loadOrNull(model.methodTypeSymbol().parameterType(declared));
  }

  @Override
  public Storage result() {
    return storage(model.methodTypeSymbol().returnType());
  }

  @Override
  public @Nullable FileClass resultType() {
    return holder.universe.loadOrNull(model.methodTypeSymbol().returnType());
  }

  @Override
  public int codeSize() {
    return code == null ? 0 : code.codeLength();
  }

  @Override
  public @Nullable FileBytecode bytecode() {
    if (bytecode == null && code != null && holder.isInitialized()) {
      bytecode = new FileBytecode(holder, code);
    }
    return bytecode;
  }

  @Override
  public Profile profile() {
    return KERNEL;
  }

  @Override
  public int compiledSize() {
    return 0;
  }

  @Override
  public @Nullable String sourceFile() {
    return holder.sourceFile();
  }

  @Override
  public int lineNumber(int bci) {
    LineNumberInfo best = null;
    if (code != null) {
      for (LineNumberTableAttribute table : code.findAttributes(Attributes.lineNumberTable())) {
        for (LineNumberInfo line : table.lineNumbers()) {
          if (line.startPc() <= bci && (best == null || line.startPc() > best.startPc())) {
            best = line;
          }
        }
      }
    }
    return best == null ? -1 : best.lineNumber();
  }

  @Override
  public String toString() {
    return fullName();
  }
}
