package dev.tenon.phase.inliner;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.JavaMethod.Trait;
import dev.tenon.model.Storage;
import dev.tenon.phase.inliner.InlineTree.Node;
import dev.tenon.phase.inliner.Policy.Merit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The policy alone, with the default limits and no IR. */
class PolicyTest {
  private static final int VALUES = 100;

  private final FakeHost host = new FakeHost();
  private final InlineTree tree = new InlineTree(host.root);
  private Policy policy = new Policy(Limits.of(host), host.root, VALUES, 1);

  private Node call(Node caller, JavaMethod callee, double frequency) {
    Position position = new Position(caller.method(), 0, caller.position());
    Node call = tree.add(caller, position, callee, Binding.NAMED, frequency);
    call.decide(policy.decide(call, VALUES, Merit.NONE));
    return call;
  }

  private Decision decide(JavaMethod callee, double frequency) {
    return call(tree.root(), callee, frequency).decision();
  }

  private FakeMethod ofSize(int size) {
    return host.app.function("callee", size);
  }

  @Test
  void theAllowedSizeGrowsWithTheFrequency() {
    assertEquals(Decision.TRIVIAL, decide(ofSize(12), 1e-6));
    assertEquals(Decision.COLD, decide(ofSize(13), 1e-6));
    assertEquals(Decision.WAITING, decide(ofSize(35), 0.004));
    assertEquals(Decision.TOO_BIG, decide(ofSize(36), 0.004));
    assertEquals(Decision.WAITING, decide(ofSize(162), 0.125));
    assertEquals(Decision.TOO_BIG, decide(ofSize(163), 0.125));
    assertEquals(Decision.HOT, decide(ofSize(325), 0.25));
    assertEquals(Decision.TOO_BIG, decide(ofSize(326), 1000));
  }

  @Test
  void aFavouredCalleeMayBeFarBiggerUnlessItsCallIsCold() {
    assertEquals(Decision.FAVOURED, decideFavoured(4000, 0.004));
    assertEquals(Decision.TOO_BIG, decideFavoured(4001, 1));
    assertEquals(Decision.COLD, decideFavoured(100, 0.003));
  }

  @Test
  void favouredCalleesOverdrawTheBudgetOnlySoFar() {
    assertEquals(Decision.FAVOURED, decideFavoured(4000, 1));
    assertEquals(Decision.FAVOURED, decideFavoured(4000, 1));
    assertEquals(Decision.TOO_BIG, decideFavoured(4000, 1));
  }

  private Decision decideFavoured(int size, double frequency) {
    Node call = call(tree.root(), ofSize(size), frequency);
    call.decide(policy.decide(call, VALUES, Merit.FAVOURED));
    if (call.decision().inlines()) {
      policy.charge(call);
    }
    return call.decision();
  }

  @Test
  void traitsComeBeforeSize() {
    assertEquals(Decision.FORCED, decide(ofSize(5000).with(Trait.FORCE_INLINE), 0.01));
    assertEquals(Decision.COLD, decide(ofSize(5000).with(Trait.FORCE_INLINE), 1e-6));
    assertEquals(Decision.FORBIDDEN, decide(ofSize(1).with(Trait.NEVER_INLINE), 1));
    assertEquals(Decision.NO_BYTECODE, decide(ofSize(0).with(Trait.NATIVE), 1));
  }

  @Test
  void aCallFarRarerThanTheHottestWaits() {
    policy = new Policy(Limits.of(host), host.root, VALUES, 1000);
    assertEquals(Decision.WAITING, decide(ofSize(100), 1));
    assertEquals(Decision.HOT, decide(ofSize(100), 100));
  }

  @Test
  void bigMachineCodeIsCalled() {
    FakeMethod callee = ofSize(30);
    callee.compiledSize = 2500;
    assertEquals(Decision.HOT, decide(callee, 1));
    assertEquals(Decision.COMPILED_BIG, decide(callee, 0.1));
    callee.compiledSize = 2501;
    assertEquals(Decision.COMPILED_BIG, decide(callee, 1));
  }

  @Test
  void onlyAMatureProfileShowsThatACallNeverRan() {
    host.root.count = 0;
    assertEquals(Decision.NEVER_REACHED, decide(ofSize(30), 1));
    assertEquals(Decision.TRIVIAL, decide(ofSize(5), 1));
    host.root.mature = false;
    assertEquals(Decision.HOT, decide(ofSize(30), 1));
  }

  @Test
  void aLoopThatTheProfileHasMissedIsInlinedInto() {
    host.root.count = 0;
    assertEquals(Decision.HOT, decide(ofSize(30), 10));
  }

  @Test
  void exceptionsAreBuiltOutOfLine() {
    FakeClass failure = FakeHost.type("Failure", FakeHost.type("java.lang.Throwable", host.object));
    assertEquals(
        Decision.BUILDS_EXCEPTION, decide(failure.virtual("<init>", Trait.CONSTRUCTOR), 1));
    assertEquals(Decision.HOT, decide(host.app.virtual("<init>", Trait.CONSTRUCTOR), 1));
  }

  @Test
  void forcedFramesDoNotCountAgainstTheDepth() {
    Node caller = tree.root();
    for (int level = 0; level < 16; level++) {
      caller = call(call(caller, ofSize(99).with(Trait.FORCE_INLINE), 1), ofSize(20), 1);
      assertEquals(Decision.HOT, caller.decision());
    }
    assertEquals(Decision.TOO_DEEP, call(caller, ofSize(20), 1).decision());
    assertEquals(Decision.TRIVIAL, call(caller, ofSize(5), 1).decision());
  }

  @Test
  void framesOfAnyKindAreBounded() {
    Node caller = tree.root();
    for (int level = 0; level < Policy.MAX_NESTING; level++) {
      caller = call(caller, ofSize(99).with(Trait.FORCE_INLINE), 1);
    }
    assertEquals(Decision.FORCED, caller.decision());
    assertEquals(Decision.TOO_DEEP, call(caller, ofSize(1), 1).decision());
  }

  @Test
  void aHotCalleeThatCallsBackMayBeBiggerAndCompiledBig() {
    FakeMethod callee = ofSize(650);
    callee.compiledSize = 9000;
    assertEquals(
        Decision.HOT, policy.decide(call(tree.root(), callee, 1), VALUES, Merit.CALLS_BACK));
    assertEquals(
        Decision.TOO_BIG, policy.decide(call(tree.root(), callee, 0.2), VALUES, Merit.CALLS_BACK));
    assertEquals(
        Decision.TOO_BIG,
        policy.decide(call(tree.root(), ofSize(651), 1), VALUES, Merit.CALLS_BACK));
  }

  @Test
  void aCalleeThatKnowsMoreHereMayBeCompiledBigger() {
    assertEquals(Decision.HOT, decideKnowingMore(35, 9000));
    assertEquals(Decision.HOT, decideKnowingMore(36, 5000));
    assertEquals(Decision.COMPILED_BIG, decideKnowingMore(36, 5001));
  }

  private Decision decideKnowingMore(int size, int compiledSize) {
    FakeMethod callee = ofSize(size);
    callee.compiledSize = compiledSize;
    return policy.decide(call(tree.root(), callee, 1), VALUES, Merit.KNOWS_MORE);
  }

  @Test
  void whatMakesAnObjectDoesNotWaitForHotterCalls() {
    policy = new Policy(Limits.of(host), host.root, VALUES, 1000);
    FakeMethod maker = host.app.declare("make", Storage.REF, 1, Trait.STATIC);
    assertEquals(Decision.HOT, decide(maker.sized(70), 1));
    assertEquals(Decision.WAITING, decide(maker.sized(71), 1));
  }

  @Test
  void aHotConstructorMayOverdrawTheValuesOnlySoFar() {
    Node made = call(tree.root(), host.app.virtual("<init>", Trait.CONSTRUCTOR).sized(30), 1);
    assertEquals(Decision.HOT, policy.decide(made, 5000, Merit.NONE));
    assertEquals(Decision.OVER_BUDGET, policy.decide(made, 9000, Merit.NONE));
  }

  @Test
  void theSecondHalfOfTheBudgetGoesThroughTheQueue() {
    List<Decision> decisions = new ArrayList<>();
    for (int i = 0; i < 9; i++) {
      Node call = call(tree.root(), ofSize(300), 1);
      decisions.add(call.decision());
      policy.charge(call);
    }
    assertEquals(Collections.nCopies(4, Decision.HOT), decisions.subList(0, 4));
    assertEquals(Collections.nCopies(4, Decision.WAITING), decisions.subList(4, 8));
    assertEquals(Decision.OVER_BUDGET, decisions.getLast());
    assertEquals(Decision.TRIVIAL, decide(ofSize(5), 1));
  }

  @Test
  void trivialMethodsMayOverdrawTheValuesOnlySoFar() {
    Node small = call(tree.root(), ofSize(40), 1);
    Node trivial = call(tree.root(), ofSize(5), 1);
    assertEquals(Decision.OVER_BUDGET, policy.decide(small, 5000, Merit.NONE));
    assertEquals(Decision.OVER_BUDGET, policy.decideWaiting(small, 5000));
    assertEquals(Decision.TRIVIAL, policy.decide(trivial, 5000, Merit.NONE));
    assertEquals(Decision.OVER_BUDGET, policy.decide(trivial, 20_000, Merit.NONE));
  }
}
