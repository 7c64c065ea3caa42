package dev.tenon.phase.parser;

import static dev.tenon.phase.parser.TestCompilation.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Trap.Reason;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Profile;
import dev.tenon.phase.parser.Samples.Box;
import dev.tenon.testkit.TestContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The shape of the IR for the methods of {@link Samples}. */
class ParserTest {
  private final TestCompilation host = new TestCompilation();

  private Function parse(String name) {
    return host.parse(host.of(Samples.class).method(name));
  }

  /** Enters at the innermost loop's header. */
  private Function replace(String name) {
    int bci = all(parse(name), Op.POLL).getLast().requiredState().position().bci();
    return host.parse(host.of(Samples.class).method(name), bci);
  }

  private static List<Reason> guards(Function function) {
    return all(function, Op.GUARD).stream().map(each -> trap(each).reason()).toList();
  }

  private static Trap trap(Instruction instruction) {
    return instruction.attribute(Trap.class);
  }

  private static Instruction only(Function function, Op op) {
    List<Instruction> found = all(function, op);
    assertEquals(1, found.size(), op.mnemonic());
    return found.getFirst();
  }

  /** Sets a mature profile that saw no null and no exception, and one class. */
  private void profile(double taken, Class<?> seen) {
    host.profile =
        new Profile() {
          @Override
          public boolean isMature() {
            return true;
          }

          @Override
          public double taken(int bci) {
            return taken;
          }

          @Override
          public Types types(int bci) {
            return new Types(List.of(new Share(host.of(seen), 1)), true);
          }

          @Override
          public boolean maySeeNull(int bci) {
            return false;
          }

          @Override
          public boolean mayThrow(int bci) {
            return false;
          }
        };
  }

  @Test
  void aHeaderHasParametersOnlyForWhatItsLoopChanges() {
    assertEquals(2, only(parse("sum"), Op.POLL).block().parameterCount());
  }

  @Test
  void aLoopThatNeverComesRoundHasNoPoll() {
    assertEquals(List.of(), all(parse("onceOnly"), Op.POLL));
  }

  @Test
  void checksAreGuardsUntilTheyFail() {
    assertEquals(List.of(Reason.NULL_CHECK, Reason.RANGE_CHECK), guards(parse("sum")));
    host.failed.add(Reason.RANGE_CHECK);
    Function function = parse("sum");
    assertEquals(List.of(Reason.NULL_CHECK), guards(function));
    assertSame(only(function, Op.NEW_FAILURE), only(function, Op.UNWIND).operand(0));
    assertTrue(only(function, Op.ARRAY_GET).operand(1).is(Op.REFINE));
  }

  @Test
  void statesHoldLiveLocalsOnly() {
    FrameState state = only(parse("deadLocal"), Op.INVOKE).requiredState();
    assertNull(state.slot(0));
    assertNotNull(state.slot(1));
  }

  @Test
  void whatAHandlerReadsIsLiveInItsRange() {
    assertNotNull(only(parse("liveInHandler"), Op.INVOKE).requiredState().slot(1));
  }

  @Test
  void aFactThatAllPathsShareSurvivesTheirMerge() {
    Function function = parse("checkedOnBothSides");
    assertEquals(2, guards(function).size());
    assertEquals(1, only(function, Op.RETURN).block().parameterCount());
  }

  @Test
  void aCastAfterItsTestIsFree() {
    Function function = parse("testThenCast");
    assertSame(only(function, Op.INSTANCE_OF), only(function, Op.BRANCH).operand(0));
    assertEquals(List.of(), guards(function));
    assertEquals(1, all(parse("testThenCastToInterface"), Op.INSTANCE_OF).size());
  }

  @Test
  void unrelatedValuesMeetInAParameterWhicheverIsOlder() {
    assertEquals("12", Results.of(parse("either"), 1, 2, -1));
    assertEquals("21", Results.of(parse("either"), 1, 2, 1));
  }

  @Test
  void aProfiledCastIsAClassGuard() {
    profile(0.5, Box.class);
    Function function = parse("cast");
    assertEquals(List.of(Reason.UNREACHED, Reason.TYPE_PROFILE), guards(function));
    assertEquals(Type.exactly(host.of(Box.class)), only(function, Op.RETURN).operand(0).type());
    host.failed.add(Reason.TYPE_PROFILE);
    assertEquals(List.of(Reason.UNREACHED, Reason.CAST_CHECK), guards(parse("cast")));
  }

  @Test
  void anArrayOfItsDeclaredClassNeedsNoStoreCheck() {
    assertEquals(List.of(), all(parse("store"), Op.CAN_STORE));
    host.failed.add(Reason.CAST_CHECK);
    assertEquals(Reason.STORE_CHECK, guards(parse("store")).getLast());
  }

  @Test
  void aByteStoreIntoAnUnknownArrayAllowsForBooleans() {
    Instruction test = only(parse("storeByte"), Op.HAS_CLASS);
    assertEquals("boolean[]", test.attribute(JavaClass.class).name());
  }

  @Test
  void aSideNeverTakenIsAGuardThatRunsTheComparisonAgain() {
    profile(1, Box.class);
    Function function = parse("sign");
    assertTrue(only(function, Op.RETURN).operand(0).is(1));
    assertEquals(4, only(function, Op.GUARD).requiredState().stackSize());
    host.failed.add(Reason.UNREACHED);
    assertEquals(0.99, only(parse("sign"), Op.BRANCH).edge(0).probability(), 1e-9);
  }

  @Test
  void aHandlerNeverEnteredIsLeftToTheInterpreter() {
    profile(0.5, Box.class);
    Instruction exit = only(parse("liveInHandler"), Op.DEOPTIMIZE);
    assertEquals(FrameState.Mode.THROWING, exit.requiredState().mode());
    host.failed.add(Reason.EXCEPTION);
    assertEquals(2, all(parse("liveInHandler"), Op.RETURN).size());
    host.unloaded.add(IllegalStateException.class);
    assertEquals(Reason.UNRESOLVED, trap(only(parse("liveInHandler"), Op.DEOPTIMIZE)).reason());
  }

  @Test
  void anUnresolvedReferenceIsABetOnlyOnce() {
    host.unloaded.add(Box.class);
    assertNotNull(trap(only(parse("make"), Op.DEOPTIMIZE)).speculation());
    host.failed.add(Reason.UNRESOLVED);
    assertNull(trap(only(parse("make"), Op.DEOPTIMIZE)).speculation());
    assertTrue(only(parse("cast"), Op.RETURN).operand(0).type().isNull());
  }

  @Test
  void aLongInitializerIsTestedFor() {
    host.uninitialized.add(Box.class);
    assertEquals(Reason.UNINITIALIZED, trap(only(parse("count"), Op.DEOPTIMIZE)).reason());
    host.failed.add(Reason.UNINITIALIZED);
    Instruction guard = only(parse("count"), Op.GUARD);
    assertTrue(guard.operand(0).is(Op.IS_INITIALIZED));
    assertNull(trap(guard).speculation());
  }

  @Test
  void aStaticMethodTrustsItsOwnClass() {
    host.uninitialized.add(Samples.class);
    assertEquals(1, all(parse("deadLocal"), Op.INVOKE).size());
  }

  @Test
  void constructorsFenceFinalFieldsAndRegisterFinalizers() {
    Function made = TestCompilation.inlined(parse("make"), 2);
    assertEquals(Ordering.STORE_STORE, only(made, Op.FENCE).attribute());
    assertEquals(List.of(), all(made, Op.REGISTER_FINALIZER));
    Function object = host.parse(host.of(Object.class).method("<init>"));
    assertNotNull(only(object, Op.REGISTER_FINALIZER).requiredState().slot(0));
    assertEquals(List.of(), all(object, Op.FENCE));
  }

  @Test
  void inlinedLocksCountTheirCallersAndAreReleasedOnEveryExit() {
    Function function = TestCompilation.inlined(parse("lockedLoop"), 1);
    List<Integer> held =
        all(function, Op.UNLOCK).stream()
            .map(each -> each.attribute(Integer.class))
            .sorted()
            .toList();
    assertEquals(List.of(0, 0, 1, 1), held);
    assertEquals(2, only(function, Op.INVOKE).requiredState().lockDepth());
    assertEquals(1, all(function, Op.POLL).size());
  }

  @Test
  void replacementReleasesTheLockThatItTookOver() {
    Function function = replace("lockedLoop");
    Instruction lock = only(function, Op.OSR_LOCK);
    assertEquals(
        List.of(lock, lock), all(function, Op.UNLOCK).stream().map(at -> at.operand(0)).toList());
  }

  @Test
  void replacementKeepsTheInnerLoopApartAndRecoversTypes() {
    Function function = replace("nested");
    assertEquals(
        List.of(3, 2),
        all(function, Op.POLL).stream().map(at -> at.block().parameterCount()).toList());
    assertSame(host.of(byte[].class), only(function, Op.ARRAY_GET).operand(0).type().bound());
    host.failed.add(Reason.OSR_TYPE);
    assertNull(only(replace("nested"), Op.ARRAY_GET).operand(0).type().bound());
  }

  @Test
  void inlinedCallsKnowHowOftenTheyRun() {
    profile(0.1, Box.class);
    Function function = parse("callsLoop");
    List<Long> frequencies = new ArrayList<>();
    CallSite.rebuild(
        only(function, Op.INVOKE),
        new Builder(function),
        2,
        site -> {
          new Parser()
              .inline(
                  site, call -> !frequencies.add(Math.round(call.frequency())), new TestContext());
          return true;
        });
    assertEquals(Set.of(18L, 2L), Set.copyOf(frequencies));
    assertEquals(List.of(host.of(Samples.class).method("callsInLoop")), host.included);
  }

  @Test
  void boundCallsAreDirectAndStillCheckTheirInterface() {
    Function function = parse("objectMethods");
    assertEquals(
        List.of(
            Invocation.Dispatch.DIRECT, Invocation.Dispatch.DIRECT, Invocation.Dispatch.INTERFACE),
        all(function, Op.INVOKE).stream()
            .map(call -> call.attribute(Invocation.class).dispatch())
            .toList());
    assertEquals(
        "java.util.List", only(function, Op.INSTANCE_OF).attribute(JavaClass.class).name());
  }
}
