package dev.tenon.phase.inliner;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Op;
import dev.tenon.ir.Trap.Reason;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Profile.Share;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Binding by type, by hierarchy and by profile. */
class BinderTest {
  private final FakeHost host = new FakeHost();
  private final FakeClass shape = new FakeClass("Shape", true, host.object);
  private final FakeMethod area = shape.virtual("area", JavaMethod.Trait.ABSTRACT);
  private final FakeClass circle = implementor("Circle");

  private FakeClass implementor(String name) {
    FakeClass type = FakeHost.type(name, host.object, shape);
    type.virtual("area");
    return type;
  }

  private void profile(boolean complete, Share... shares) {
    host.root.receivers = new Profile.Types(List.of(shares), complete);
  }

  private void check(List<String> decisions, List<Reason> guards, List<String> invokes) {
    assertEquals(decisions, host.decisions(frame -> frame.catching(area)));
    assertEquals(guards, host.guards());
    assertEquals(invokes, host.invokes());
  }

  @Test
  void anExactTypeNeedsNoTest() {
    host.argument = Type.exactly(implementor("Square"));
    check(List.of("Square.area HOT"), List.of(), List.of());
  }

  @Test
  void aClassThatLacksTheInterfaceIsLeftToThrow() {
    host.app.virtual("area");
    host.argument = Type.exactly(host.app);
    check(List.of("Shape.area UNBOUND"), List.of(), List.of("INTERFACE Shape.area"));
  }

  @Test
  void aBoundedTypeNarrowsTheHierarchy() {
    host.argument = Type.object(implementor("Square"), false, Type.Nullness.NEVER);
    check(List.of("Square.area HOT"), List.of(), List.of());
  }

  @Test
  void theOnlyImplementorIsCheckedFor() {
    check(List.of("Circle.area HOT"), List.of(Reason.CAST_CHECK), List.of());
    assertEquals(circle, host.all(Op.HAS_CLASS).getFirst().attribute());
  }

  @Test
  void theHolderOfTheOnlyTargetIsCheckedFor() {
    FakeHost.type("Disc", circle);
    check(List.of("Circle.area HOT"), List.of(Reason.CAST_CHECK), List.of());
    assertEquals(circle, host.all(Op.INSTANCE_OF).getFirst().attribute());
  }

  @Test
  void aReceiverKnownToImplementTheInterfaceNeedsNoTest() {
    host.argument = Type.object(shape, false, Type.Nullness.NEVER);
    check(List.of("Circle.area HOT"), List.of(), List.of());
  }

  @Test
  void aFailedCheckOfTheImplementorIsNotRepeated() {
    host.failed.add(Reason.CAST_CHECK);
    check(List.of("Shape.area UNBOUND"), List.of(), List.of("INTERFACE Shape.area"));
  }

  @Test
  void aCallIsBoundEvenIfItIsNotInlined() {
    circle.virtual("area").sized(1000);
    profile(true, new Share(circle, 1));
    check(
        List.of("Circle.area TOO_BIG"),
        List.of(Reason.TYPE_PROFILE),
        List.of("DIRECT Circle.area"));
  }

  @Test
  void twoReceiversGetABranchAndAGuard() {
    profile(true, new Share(circle, 0.9), new Share(implementor("Square"), 0.1));
    check(List.of("Circle.area HOT", "Square.area WARM"), List.of(Reason.TYPE_PROFILE), List.of());
  }

  @Test
  void receiversWithOneTargetShareItsBody() {
    implementor("Square");
    FakeClass disc = FakeHost.type("Disc", circle);
    FakeClass ring = FakeHost.type("Ring", circle);
    profile(true, new Share(disc, 0.7), new Share(ring, 0.3));
    check(List.of("Circle.area HOT"), List.of(Reason.TYPE_PROFILE), List.of());
    assertEquals(2, host.all(Op.HAS_CLASS).size());
  }

  private void profileFiveKindsOfCircle() {
    Share[] shares = new Share[5];
    Arrays.setAll(shares, i -> new Share(FakeHost.type("Circle" + i, circle), 0.2));
    profile(true, shares);
  }

  @Test
  void manyReceiversWithOneTargetAreTestedForTheirSuperclass() {
    implementor("Square");
    profileFiveKindsOfCircle();
    check(List.of("Circle.area HOT"), List.of(Reason.TYPE_PROFILE), List.of());
    assertEquals(circle, host.all(Op.INSTANCE_OF).getFirst().attribute());
  }

  @Test
  void theCallsOfOneTargetAreNotSplit() {
    FakeHost.type("Odd", circle).virtual("area");
    profileFiveKindsOfCircle();
    check(List.of("Shape.area UNBOUND"), List.of(), List.of("INTERFACE Shape.area"));
  }

  @Test
  void aThirdAndFourthTargetAreBoundButInlinedOnlyIfSmall() {
    FakeClass line = implementor("Line");
    line.virtual("area").sized(36);
    profile(
        true,
        new Share(circle, 0.25),
        new Share(implementor("Square"), 0.25),
        new Share(line, 0.25),
        new Share(implementor("Dot"), 0.25));
    check(
        List.of("Circle.area HOT", "Square.area HOT", "Line.area TOO_BIG", "Dot.area HOT"),
        List.of(Reason.TYPE_PROFILE),
        List.of("DIRECT Line.area"));
  }

  @Test
  void afterAFailedGuardTheUnboundCallIsTheFallback() {
    profile(true, new Share(implementor("Square"), 1));
    host.failed.add(Reason.TYPE_PROFILE);
    check(
        List.of("Square.area HOT", "Shape.area OTHER_RECEIVERS"),
        List.of(),
        List.of("INTERFACE Shape.area"));
  }

  @Test
  void anImmatureProfileIsNotBetOn() {
    profile(true, new Share(implementor("Square"), 1));
    host.root.mature = false;
    check(
        List.of("Square.area HOT", "Shape.area OTHER_RECEIVERS"),
        List.of(),
        List.of("INTERFACE Shape.area"));
  }

  @Test
  void amongManyReceiversOnlyADominantOneIsTestedFor() {
    profile(
        false,
        new Share(circle, 0.9),
        new Share(implementor("Square"), 0.04),
        new Share(implementor("Line"), 0.04));
    check(
        List.of("Circle.area HOT", "Shape.area OTHER_RECEIVERS"),
        List.of(),
        List.of("INTERFACE Shape.area"));
  }

  @Test
  void evenlySpreadReceiversStayUnbound() {
    profile(false, new Share(circle, 0.15), new Share(implementor("Square"), 0.15));
    check(List.of("Shape.area UNBOUND"), List.of(), List.of("INTERFACE Shape.area"));
  }

  @Test
  void receiversThatTheTypeRulesOutAreIgnored() {
    FakeClass disc = FakeHost.type("Disc", circle);
    disc.virtual("area");
    host.argument = Type.object(circle, false, Type.Nullness.NEVER);
    profile(true, new Share(implementor("Square"), 0.99), new Share(disc, 0.01));
    check(List.of("Disc.area HOT"), List.of(Reason.TYPE_PROFILE), List.of());
  }
}
