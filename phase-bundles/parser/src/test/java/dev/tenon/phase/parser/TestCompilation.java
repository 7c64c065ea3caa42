package dev.tenon.phase.parser;

import dev.tenon.code.MachineCode;
import dev.tenon.count.Counters;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Machine;
import dev.tenon.testkit.TestContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A host over the classes of the test's own JVM. Tests set what it pretends to know. */
final class TestCompilation implements Compilation {
  final Set<Trap.Reason> failed = EnumSet.noneOf(Trap.Reason.class);
  final Set<Class<?>> unloaded = new HashSet<>();
  final Set<Class<?>> uninitialized = new HashSet<>();
  final List<JavaMethod> included = new ArrayList<>();
  Profile profile = Profile.NONE;
  boolean debugged;
  Context context = new TestContext();
  @Nullable Counters counters;

  private final Map<Class<?>, LoadedClass> classes = new HashMap<>();
  private final Map<Class<?>, byte[]> generated = new HashMap<>();
  private @Nullable JavaMethod method;
  private int entryBci;
  private int objectCount;

  /** Parses a method from its start, and verifies the result. */
  Function parse(JavaMethod root) {
    return parse(root, METHOD_ENTRY);
  }

  Function parse(JavaMethod root, int bci) {
    method = root;
    entryBci = bci;
    Function function = new Function(this);
    new Parser().run(function, context);
    return verified(function);
  }

  static Function verified(Function function) {
    Verifier.verify(function, Set.of(Description.PARSED, Description.JAVA_LEVEL));
    return function;
  }

  /** The function's instructions with this op, in reverse post-order. */
  static List<Instruction> all(Function function, Op op) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == op) {
          found.add(each);
        }
      }
    }
    return found;
  }

  /** Replaces the static and direct calls of small methods by their bodies, to some depth. */
  static Function inlined(Function function, int depth) {
    Builder builder = new Builder(function);
    for (Instruction invoke : all(function, Op.INVOKE)) {
      if (function.blocks().contains(invoke.block())) {
        CallSite.rebuild(invoke, builder, 1, site -> inline(site, depth));
      }
    }
    return verified(function);
  }

  private static boolean inline(CallSite site, int depth) {
    Invocation.Dispatch dispatch = site.invocation().dispatch();
    boolean bound =
        dispatch == Invocation.Dispatch.STATIC || dispatch == Invocation.Dispatch.DIRECT;
    Parser parser = new Parser();
    if (depth == 0 || !bound || site.method().codeSize() > 300) {
      return false;
    }
    if (!parser.canInline(site.method())) {
      return false;
    }
    TestCompilation host = (TestCompilation) site.builder().function().compilation();
    parser.inline(site, inner -> inline(inner, depth - 1), host.context);
    return true;
  }

  /** Loads a class in a loader of its own. */
  Class<?> define(byte[] bytes) {
    Class<?> type =
        new ClassLoader() {
          Class<?> define() {
            return defineClass(null, bytes, 0, bytes.length);
          }
        }.define();
    generated.put(type, bytes);
    return type;
  }

  LoadedClass of(Class<?> type) {
    return classes.computeIfAbsent(type, key -> new LoadedClass(this, key));
  }

  @Nullable LoadedClass resolve(ClassDesc name) {
    Class<?> type;
    try {
      type = Class.forName(binaryName(name), false, TestCompilation.class.getClassLoader());
    } catch (ClassNotFoundException absent) {
      return name.isPrimitive() ? of(Class.forPrimitiveName(name.displayName())) : null;
    }
    return unloaded.contains(type) ? null : of(type);
  }

  private static String binaryName(ClassDesc name) {
    String descriptor = name.descriptorString().replace('/', '.');
    return name.isClassOrInterface()
        ? descriptor.substring(1, descriptor.length() - 1)
        : descriptor;
  }

  ClassModel classFile(Class<?> type) {
    byte[] bytes = generated.get(type);
    if (bytes != null) {
      return ClassFile.of().parse(bytes);
    }
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return ClassFile.of().parse(Objects.requireNonNull(in).readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  HeapObject object(Class<?> type, @Nullable JavaClass mirrored) {
    return new Opaque(of(type), "object" + objectCount++, mirrored);
  }

  private record Opaque(JavaClass type, String name, @Nullable JavaClass mirrored)
      implements HeapObject {
    @Override
    public int length() {
      return -1;
    }

    @Override
    public @Nullable Object constantElement(int index) {
      return null;
    }

    @Override
    public @Nullable JavaMethod invocationTarget() {
      return null;
    }
  }

  @Override
  public JavaMethod method() {
    return Objects.requireNonNull(method);
  }

  @Override
  public int entryBci() {
    return entryBci;
  }

  @Override
  public int id() {
    return 1;
  }

  @Override
  public Machine machine() {
    return new Machine("x86-64", Set.of());
  }

  @Override
  public JavaClass wellKnown(String name) {
    Class<?> primitive = Class.forPrimitiveName(name);
    return primitive != null ? of(primitive) : Objects.requireNonNull(resolve(ClassDesc.of(name)));
  }

  @Override
  public boolean showsLocals() {
    return debugged;
  }

  @Override
  public boolean reportsExceptions() {
    return debugged;
  }

  @Override
  public boolean maySpeculate(Trap trap) {
    return !failed.contains(trap.reason());
  }

  @Override
  public @Nullable Counters counters() {
    return counters;
  }

  @Override
  public void include(JavaMethod inlined) {
    included.add(inlined);
  }

  @Override
  public int bytecodes() {
    return method().codeSize() + included.stream().mapToInt(JavaMethod::codeSize).sum();
  }

  @Override
  public Object install(MachineCode code) {
    throw new UnsupportedOperationException("these tests make no machine code");
  }
}
