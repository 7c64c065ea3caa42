package dev.tenon.target.x86hotspot;

import dev.tenon.code.MachineCode;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.ir.Function;
import dev.tenon.ir.Trap;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Machine;
import dev.tenon.target.x86.link.X86Linkage;
import java.util.List;
import java.util.Set;

/** A compilation whose answers to the linkage a test can set. */
final class FakeCompilation implements HotSpotCompilation {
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
  static final JavaMethod STATIC_METHOD = FUNCTIONS.getFirst().compilation().method();
  static final JavaMethod INSTANCE_METHOD = FUNCTIONS.getLast().compilation().method();

  final FakeVm vm = new FakeVm();
  JavaMethod method = STATIC_METHOD;
  int entryBci = METHOD_ENTRY;
  boolean usesReservedStack;
  long classToAwait;
  int interpreterFrameBytes;

  @Override
  public Vm vm() {
    return vm;
  }

  @Override
  public TrapWords encode(Trap trap) {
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
    return new Machine(X86Linkage.ARCHITECTURE, Set.of());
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
