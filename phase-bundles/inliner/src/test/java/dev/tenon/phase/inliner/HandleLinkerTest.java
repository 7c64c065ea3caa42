package dev.tenon.phase.inliner;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.JavaMethod.Trait;
import dev.tenon.model.Storage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Calls through method handles. */
class HandleLinkerTest {
  private final FakeHost host = new FakeHost();
  private final FakeClass handles = FakeHost.type("java.lang.invoke.MethodHandle", host.object);
  private final FakeClass forms = FakeHost.type("java.lang.invoke.LambdaForm", host.object);
  private final FakeMethod invokeBasic =
      handles.declare("invokeBasic", Storage.INT, 2, Trait.NATIVE, Trait.BOUND);

  private List<String> link(String linker, JavaMethod target) {
    FakeMethod method = handles.declare(linker, Storage.INT, 2, Trait.NATIVE, Trait.STATIC);
    return host.decisions(frame -> frame.call(method, frame.argument(0), frame.handle(target)));
  }

  private void assertOriginalIsCalled(String linker) {
    assertEquals(List.of("STATIC MethodHandle." + linker), host.invokes());
    Instruction invoke = host.all(Op.INVOKE).getFirst();
    assertEquals(2, invoke.operandCount());
    assertTrue(invoke.operand(0) instanceof Parameter && invoke.operand(1) instanceof Constant);
  }

  @Test
  void aConstantHandleLeadsThroughItsFormHoweverColdThatLooks() {
    FakeMethod target = host.app.function("target", 200);
    FakeMethod form =
        forms
            .declare("form", Storage.INT, 2, Trait.STATIC, Trait.FORCE_INLINE)
            .doing(frame -> frame.sometimes(1e-4, target));
    form.count = 0;
    assertEquals(
        List.of("LambdaForm.form FORCED", "App.target HOT"),
        host.decisions(frame -> frame.call(invokeBasic, frame.handle(form), frame.argument(0))));
    assertEquals(List.of(), host.invokes());
  }

  @Test
  void anUnknownHandleStaysACall() {
    assertEquals(
        List.of("MethodHandle.invokeBasic UNLINKED"),
        host.decisions(frame -> frame.call(invokeBasic, frame.argument(0), frame.argument(0))));
  }

  @Test
  void aVirtualTargetsReceiverIsCheckedAndBound() {
    host.argument = Type.REF;
    assertEquals(List.of("App.size HOT"), link("linkToVirtual", host.app.virtual("size")));
    assertEquals(List.of(Trap.Reason.NULL_CHECK), host.guards());
    assertEquals(List.of(), host.invokes());
  }

  @Test
  void aReceiverThatWasNullOnceIsLeftToTheLinker() {
    host.argument = Type.REF;
    host.failed.add(Trap.Reason.NULL_CHECK);
    assertEquals(
        List.of("MethodHandle.linkToSpecial UNLINKED"),
        link("linkToSpecial", host.app.virtual("size")));
  }

  @Test
  void aTargetThatIsNotInlinedIsReachedByTheOriginalCall() {
    assertEquals(
        List.of("App.size TOO_BIG"), link("linkToVirtual", host.app.virtual("size").sized(999)));
    assertOriginalIsCalled("linkToVirtual");
  }

  @Test
  void anIntrinsicsSlowPathMakesTheOriginalCall() {
    FakeMethod target = host.app.function("target", 0);
    host.expanders.add((site, _) -> site.method().equals(target) && site.invoke().isPlaced());
    assertEquals(List.of("App.target EXPANDED"), link("linkToStatic", target));
    assertOriginalIsCalled("linkToStatic");
  }

  @Test
  void aStaticTargetsClassMustBeInitialized() {
    FakeClass late = FakeHost.type("Late", host.object);
    late.initialized = false;
    assertEquals(
        List.of("MethodHandle.linkToStatic UNLINKED"),
        link("linkToStatic", late.function("target", 5)));
  }

  @Test
  void aTargetOfAnotherSignatureIsNotLinked() {
    assertEquals(
        List.of("MethodHandle.linkToStatic UNLINKED"),
        link("linkToStatic", host.app.declare("target", Storage.REF, 1, Trait.STATIC)));
  }
}
