package dev.tenon.phase.inliner;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Op;
import dev.tenon.ir.Trap.Reason;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Profile.Share;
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
    profile(true, new Share(circle, 0.4), new Share(disc, 0.3), new Share(ring, 0.3));
    check(List.of("Circle.area HOT"), List.of(Reason.TYPE_PROFILE), List.of());
    assertEquals(3, host.all(Op.HAS_CLASS).size());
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
        true,
        new Share(circle, 0.8),
        new Share(implementor("Square"), 0.1),
        new Share(implementor("Line"), 0.1));
    check(
        List.of("Circle.area HOT", "Shape.area OTHER_RECEIVERS"),
        List.of(),
        List.of("INTERFACE Shape.area"));
  }

  @Test
  void evenlySpreadReceiversStayUnbound() {
    profile(false, new Share(circle, 0.2), new Share(implementor("Square"), 0.2));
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
