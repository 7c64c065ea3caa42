package dev.tenon.itests.fuzz.source;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.tenon.itests.fuzz.Program;
import dev.tenon.itests.jit.Programs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.BitSet;
import java.util.Set;

/**
 * A program loaded into this JVM, with probes that tell which lines run and how many bytecodes.
 * They can also falsify an operation on ints, as a wrong compiler might.
 */
public final class Observed extends URLClassLoader {
  private static final Set<Opcode> FALSIFIABLE =
      Set.of(Opcode.IADD, Opcode.ISUB, Opcode.IMUL, Opcode.IXOR, Opcode.ISHR, Opcode.IALOAD);

  /** A falsified loop may never end. */
  private static final int MOST_BYTECODES = 2_000_000;

  private static final ThreadLocal<Observed> RUNNING = new ThreadLocal<>();

  private final Program program;
  private final BitSet lines = new BitSet();
  private final BitSet reached = new BitSet();
  private final ClassFile classFile;
  private final BitSet operations = new BitSet();
  private int operationCount;
  private int falsified = -1;
  private int bytecodes;

  /** What one call of a program is given. */
  record Input(int a, int b, long c, double d, boolean late) {}

  /** What it answered, or the class of what it threw; and what it left in its fields. */
  record Answer(Object result, Object state) {}

  Observed(Program program) throws IOException {
    super(new URL[] {Programs.CLASSES.toUri().toURL()}, Observed.class.getClassLoader());
    this.program = program;
    ClassHierarchyResolver own =
        ClassHierarchyResolver.ofResourceParsing(
            type -> {
              byte[] bytes = program.classes().get(type.packageName() + "." + type.displayName());
              return bytes == null ? null : new ByteArrayInputStream(bytes);
            });
    classFile =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                own.orElse(ClassHierarchyResolver.defaultResolver())));
  }

  /** Called by the program before each of its instructions. */
  public static void step(int line) {
    Observed running = RUNNING.get();
    running.reached.set(line);
    if (++running.bytecodes == MOST_BYTECODES) {
      throw new AssertionError("the program does not end");
    }
  }

  /** Called by the program with the result of an operation in its entry. */
  public static int result(int value, int operation) {
    Observed running = RUNNING.get();
    running.operations.set(operation);
    return operation == running.falsified ? value ^ 1 : value;
  }

  /** The operations that have run so far. */
  int[] operations() {
    return operations.stream().toArray();
  }

  /** From now on, this operation's lowest bit is wrong. */
  void falsify(int operation) {
    falsified = operation;
  }

  /** The JDK's class file API overflows when it copies a table that ends at the largest int. */
  static boolean canProbe(Program program) {
    return program.classes().values().stream()
        .flatMap(bytes -> ClassFile.of().parse(bytes).methods().stream())
        .flatMap(method -> method.code().stream())
        .flatMap(CodeModel::elementStream)
        .noneMatch(
            element ->
                element instanceof TableSwitchInstruction table
                    && table.highValue() == Integer.MAX_VALUE);
  }

  Answer call(Input input) throws ReflectiveOperationException {
    RUNNING.set(this);
    Class<?> main = Class.forName(program.name(), true, this);
    Method run =
        main.getMethod("run", int.class, int.class, long.class, double.class, boolean.class);
    bytecodes = 0;
    Object result;
    try {
      result = run.invoke(null, input.a(), input.b(), input.c(), input.d(), input.late());
    } catch (InvocationTargetException thrown) {
      result = thrown.getCause().getClass().getName();
    }
    int ofRun = bytecodes;
    Object state = main.getMethod("state").invoke(null);
    bytecodes = ofRun;
    RUNNING.remove();
    return new Answer(result, state);
  }

  /** How many of the program's own bytecodes the last call ran. */
  int bytecodes() {
    return bytecodes;
  }

  /** The share of the loaded classes' lines that any call has reached. */
  double coverage() {
    return (double) reached.cardinality() / lines.cardinality();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    byte[] bytes = program.classes().get(name);
    if (bytes == null) {
      return super.findClass(name);
    }
    byte[] probed =
        classFile.transformClass(
            classFile.parse(bytes),
            ClassTransform.transformingMethods(
                (method, element) -> {
                  if (element instanceof CodeModel code) {
                    boolean isEntry = code.parent().orElseThrow().methodName().equalsString("run");
                    method.transformCode(code, new Probes(isEntry));
                  } else {
                    method.with(element);
                  }
                }));
    return defineClass(name, probed, 0, probed.length);
  }

  private final class Probes implements CodeTransform {
    private final ClassDesc observed = ClassDesc.of(Observed.class.getName());
    private final boolean isEntry;
    private int line;

    Probes(boolean isEntry) {
      this.isEntry = isEntry;
    }

    @Override
    public void accept(CodeBuilder code, CodeElement element) {
      if (element instanceof LineNumber number) {
        line = number.line();
        lines.set(line);
      } else if (element instanceof Instruction) {
        code.loadConstant(line).invokestatic(observed, "step", MethodTypeDesc.of(CD_void, CD_int));
      }
      code.with(element);
      if (isEntry && element instanceof Instruction done && FALSIFIABLE.contains(done.opcode())) {
        code.loadConstant(operationCount++)
            .invokestatic(observed, "result", MethodTypeDesc.of(CD_int, CD_int, CD_int));
      }
    }
  }
}
