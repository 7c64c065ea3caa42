package dev.tenon.aot.model;

import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod.Trait;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.NewMultiArrayInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.NewReferenceArrayInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A method's code. What cannot be had ahead of time, a mutable static field among it, is left
 * unresolved. So it does no harm in code that turns out to be dead, and {@link #obstacleAt}
 * explains it elsewhere.
 */
public final class FileBytecode implements Bytecode {
  private interface Lookup<T> {
    T find() throws Unavailable;
  }

  private final FileClass holder;
  private final Universe universe;
  private final CodeAttribute code;
  private final byte[] bytes;
  private final Map<Integer, Instruction> instructions = new HashMap<>();
  private final List<Handler> handlers = new ArrayList<>();
  private final Map<Integer, Object> resolved = new HashMap<>();
  private final Map<Integer, String> obstacles = new HashMap<>();

  FileBytecode(FileClass holder, CodeAttribute code) {
    this.holder = holder;
    this.universe = holder.universe;
    this.code = code;
    this.bytes = code.codeArray();
    int bci = 0;
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        instructions.put(bci, instruction);
        bci += instruction.sizeInBytes();
      }
    }
    for (ExceptionCatch entry : code.exceptionHandlers()) {
      ClassEntry caught = entry.catchType().orElse(null);
      handlers.add(
          new Handler(
              code.labelToBci(entry.tryStart()),
              code.labelToBci(entry.tryEnd()),
              code.labelToBci(entry.handler()),
              caught == null,
              caught == null ? null : universe.loadOrNull(caught.asSymbol())));
    }
  }

  /** Why the instruction at this index was left unresolved, if it was. */
  public @Nullable String obstacleAt(int bci) {
    return obstacles.get(bci);
  }

  private <T> @Nullable T resolve(int bci, Class<T> type, Lookup<T> lookup) {
    try {
      if (!resolved.containsKey(bci)) {
        resolved.put(bci, lookup.find());
      }
    } catch (Unavailable unavailable) {
      obstacles.put(bci, unavailable.reason());
    }
    return type.cast(resolved.get(bci));
  }

  private Instruction at(int bci) {
    return Objects.requireNonNull(instructions.get(bci), "no instruction starts there");
  }

  @Override
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public int maxLocals() {
    return code.maxLocals();
  }

  @Override
  public int maxStack() {
    return code.maxStack();
  }

  @Override
  public List<Handler> handlers() {
    return Collections.unmodifiableList(handlers);
  }

  @Override
  public @Nullable JavaClass classAt(int bci) {
    return resolve(bci, FileClass.class, () -> classOf(at(bci)));
  }

  private FileClass classOf(Instruction instruction) throws Unavailable {
    return switch (instruction) {
      case NewObjectInstruction made -> {
        FileClass type = universe.load(made.className().asSymbol());
        type.initialize();
        yield type;
      }
      case NewReferenceArrayInstruction made -> universe.load(made.componentType().asSymbol());
      case NewMultiArrayInstruction made -> universe.load(made.arrayType().asSymbol());
      default -> universe.load(((TypeCheckInstruction) instruction).type().asSymbol());
    };
  }

  @Override
  public @Nullable JavaField fieldAt(int bci) {
    return resolve(bci, FileField.class, () -> fieldOf((FieldInstruction) at(bci)));
  }

  private FileField fieldOf(FieldInstruction access) throws Unavailable {
    FileClass named = universe.load(access.owner().asSymbol());
    FileField field =
        Resolution.field(named, access.name().stringValue(), access.type().stringValue());
    boolean writes = access.opcode() == Opcode.PUTSTATIC;
    boolean isStatic = writes || access.opcode() == Opcode.GETSTATIC;
    if (field == null || field.isStatic() != isStatic) {
      throw new Unavailable(named + " has no such field as " + access.name().stringValue());
    }
    if (isStatic && (writes || !field.isFinal())) {
      throw new Unavailable(
          "it %s the mutable static field %s, which needs a JVM"
              .formatted(writes ? "writes" : "reads", field));
    }
    if (isStatic) {
      universe.load(access.typeSymbol());
      field.holder().initialize();
      universe.originals.compare(field);
    }
    return field;
  }

  @Override
  public @Nullable Call callAt(int bci) {
    return resolve(
        bci,
        Call.class,
        () ->
            at(bci) instanceof InvokeInstruction invoke
                ? callOf(invoke)
                : link((InvokeDynamicInstruction) at(bci)));
  }

  private Call callOf(InvokeInstruction invoke) throws Unavailable {
    FileClass named = universe.load(invoke.owner().asSymbol());
    String name = invoke.name().stringValue();
    String descriptor = invoke.type().stringValue();
    FileClass superclass = holder.superclass();
    boolean callsSuper =
        invoke.opcode() == Opcode.INVOKESPECIAL
            && !name.equals("<init>")
            && !named.isInterface()
            && named != holder;
    FileMethod method =
        Resolution.method(callsSuper && superclass != null ? superclass : named, name, descriptor);
    if (method == null && named.javaClass().getPackageName().equals("java.lang.invoke")) {
      throw new Unavailable("it calls through a " + named + ", which needs a JVM");
    }
    boolean isStatic = invoke.opcode() == Opcode.INVOKESTATIC;
    if (method == null || method.is(Trait.STATIC) != isStatic) {
      throw new Unavailable(named + " has no such method as " + name + descriptor);
    }
    if (isStatic) {
      method.holder().initialize();
    }
    return new Call(method, named, null);
  }

  private Call link(InvokeDynamicInstruction site) throws Unavailable {
    String factory = site.bootstrapMethod().owner().descriptorString();
    if (factory.equals("Ljava/lang/invoke/StringConcatFactory;")) {
      FileClass string = universe.of(String.class);
      return new Call(new Concatenation(string, site.typeSymbol()), string, null);
    }
    String what =
        switch (factory) {
          case "Ljava/lang/invoke/LambdaMetafactory;" ->
              holder.isOfProgram()
                  ? "a lambda that is serializable or has several interfaces"
                  : "a lambda within the JDK";
          case "Ljava/lang/runtime/SwitchBootstraps;" -> "this switch on patterns";
          case "Ljava/lang/runtime/ObjectMethods;" ->
              "a record's implicit " + site.name().stringValue();
          default -> "an invokedynamic";
        };
    throw new Unavailable(what + " is linked at run time, which needs a JVM");
  }

  @Override
  public @Nullable Object literalAt(int bci) {
    return resolve(bci, Object.class, () -> literalOf((ConstantInstruction) at(bci)));
  }

  private Object literalOf(ConstantInstruction load) throws Unavailable {
    return switch (load.constantValue()) {
      case String text -> universe.constant(text.intern());
      case ClassDesc type -> universe.load(type).mirror();
      case Number number -> number;
      default -> throw new Unavailable("its constant is made at run time, which needs a JVM");
    };
  }

  @Override
  public BitSet referenceLocals(int bci) {
    throw new UnsupportedOperationException("there is no interpreter to take over from");
  }
}
