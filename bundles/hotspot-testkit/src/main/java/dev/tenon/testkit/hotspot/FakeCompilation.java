package dev.tenon.testkit.hotspot;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Machine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** A compilation whose answers to the linkage a test can set, and which keeps its stubs. */
public final class FakeCompilation implements HotSpotCompilation {
  private static final String METHODS =
      """
      class A
      method "A::onClass()V" static
      method "A::onObject()V"
      func @"A::onClass()V"() {
        return
      }
      func @"A::onObject()V"(%this: ref) {
        return
      }
      """;

  private static final List<Function> FUNCTIONS = IrParser.parse(METHODS);
  public static final JavaMethod STATIC_METHOD = FUNCTIONS.getFirst().compilation().method();
  public static final JavaMethod INSTANCE_METHOD = FUNCTIONS.getLast().compilation().method();

  public final FakeVm vm = new FakeVm();
  public final Map<String, MachineCode> stubs = new HashMap<>();
  public final Function function;
  public JavaMethod method = STATIC_METHOD;
  public int entryBci = METHOD_ENTRY;
  public boolean usesReservedStack;
  public long classToAwait;
  public int interpreterFrameBytes;
  private final String architecture;

  public FakeCompilation(String architecture) {
    this.architecture = architecture;
    this.function = new Function(this);
  }

  /** One at which nothing is live. */
  public Safepoint safepoint() {
    FrameState state = new FrameState(method, 0, FrameState.Mode.BEFORE, new Value[0], 0, 0, null);
    return new Safepoint(state, List.of(), List.of(), List.of());
  }

  /** Adds a call to the function. */
  public Instruction call(Callee callee, Type result, Value... arguments) {
    return new Builder(function)
        .at(function.entry())
        .append(Op.CALL, result, callee, safepoint().state(), arguments);
  }

  /** A stub that has been asked for. */
  public MachineCode stub(String name) {
    return Objects.requireNonNull(stubs.get(name), name);
  }

  @Override
  public Vm vm() {
    return vm;
  }

  @Override
  public long stub(Class<?> linkage, String name, Supplier<MachineCode> code) {
    stubs.put(name, code.get());
    return FakeVm.SOME_ADDRESS;
  }

  @Override
  public TrapWords encode(Trap trap, Position resumed) {
    return new TrapWords(-2, 1);
  }

  @Override
  public boolean usesReservedStack() {
    return usesReservedStack;
  }

  @Override
  public long classToAwait() {
    return classToAwait;
  }

  @Override
  public int interpreterFrameBytes() {
    return interpreterFrameBytes;
  }

  @Override
  public JavaMethod method() {
    return method;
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
    return new Machine(architecture, Set.of());
  }

  @Override
  public JavaClass wellKnown(String name) {
    throw new AssertionError("a linkage needs no class");
  }

  @Override
  public boolean maySpeculate(Trap trap) {
    throw new AssertionError("a linkage makes no bet");
  }

  @Override
  public void include(JavaMethod included) {
    throw new AssertionError("a linkage inlines nothing");
  }

  @Override
  public int bytecodes() {
    throw new AssertionError("a linkage has no budget");
  }

  @Override
  public Object install(MachineCode code) {
    throw new AssertionError("a linkage installs no method");
  }
}
