package dev.tenon.phase.inliner;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The order of the work, the queue, and the tree that records it. */
class InliningTest {
  private final FakeHost host = new FakeHost();

  @Test
  void aHotCalleesResultReachesItsCaller() {
    FakeMethod inner = host.app.function("inner", 100);
    FakeMethod outer = host.app.function("outer", 100).doing(frame -> frame.call(inner));
    assertEquals(
        List.of("App.outer HOT", "App.inner HOT"), host.decisions(frame -> frame.call(outer)));
    assertTrue(host.all(Op.RETURN).getFirst().operand(0).is(7));
  }

  @Test
  void frequenciesAreScaledDownTheTree() {
    FakeMethod inner = host.app.function("inner", 30);
    FakeMethod outer = host.app.function("outer", 30).doing(frame -> frame.sometimes(0.05, inner));
    assertEquals(
        List.of("App.outer WARM", "App.inner COLD"),
        host.decisions(frame -> frame.sometimes(0.05, outer)));
    assertEquals(List.of("STATIC App.inner"), host.invokes());
  }

  @Test
  void theBudgetGoesToHotCallsAndThenByBenefit() {
    host.options.put("max-bytecodes", 50);
    FakeMethod big = host.app.function("big", 35);
    FakeMethod small = host.app.function("small", 15);
    FakeMethod hot = host.app.function("hot", 25);
    List<String> decisions =
        host.decisions(
            frame -> {
              frame.sometimes(0.12, big);
              frame.sometimes(0.1, small);
              return frame.call(hot);
            });
    assertEquals(List.of("App.hot HOT", "App.big OVER_BUDGET", "App.small WARM"), decisions);
    assertEquals(List.of("STATIC App.big"), host.invokes());
  }

  @Test
  void aHotCallSeesWhatAColderOneBeforeItGives() {
    FakeClass shape = FakeHost.type("Shape", host.object);
    FakeClass circle = FakeHost.type("Circle", shape);
    FakeMethod area = shape.virtual("area");
    circle.virtual("area");
    FakeMethod make =
        host.app
            .declare("make", Storage.REF, 1, JavaMethod.Trait.STATIC)
            .doing(frame -> frame.builder.refine(frame.argument(0), Type.exactly(circle)));
    List<String> decisions =
        host.decisions(
            frame -> {
              Builder builder = frame.builder;
              Value made = requireNonNull(frame.call(make));
              Value checked = builder.refine(made, Type.NON_NULL);
              Block loop = builder.function().newBlock();
              builder.jump(loop);
              builder.at(loop);
              frame.poll();
              Value result = requireNonNull(frame.call(area, checked));
              builder.leaveIf(builder.compare(Condition.EQ, result, 0), 0.9, loop);
              return result;
            });
    assertEquals(List.of("App.make HOT", "Circle.area HOT"), decisions);
  }

  @Test
  void aMethodIsInlinedIntoItselfOnce() {
    assertEquals(
        List.of("App.root TRIVIAL", "App.root RECURSIVE"),
        host.decisions(frame -> frame.call(host.root)));
  }

  @Test
  void callsAfterOneThatNeverReturnsAreLeftAlone() {
    FakeMethod fail = host.app.function("fail", 20).doing(FakeFrame::raise);
    FakeMethod later = host.app.function("later", 20);
    List<String> decisions =
        host.decisions(
            frame -> {
              frame.call(fail);
              return frame.call(later);
            });
    assertEquals(List.of("App.fail HOT"), decisions);
    assertEquals(List.of(), host.invokes());
  }

  @Test
  void anInlinedThrowReachesTheCallersHandler() {
    FakeMethod fail = host.app.function("fail", 20).doing(FakeFrame::raise);
    FakeMethod outer = host.app.function("outer", 20).doing(frame -> frame.sometimes(0.1, fail));
    assertEquals(
        List.of("App.outer HOT", "App.fail WARM"), host.decisions(frame -> frame.catching(outer)));
    assertEquals(List.of(), host.all(Op.UNWIND));
    assertEquals(
        2, ((Parameter) host.all(Op.RETURN).getFirst().operand(0)).block().predecessorCount());
  }

  @Test
  void whatTheFrontendCannotTakeStaysACall() {
    FakeMethod unbalanced = host.app.function("unbalanced", 5);
    unbalanced.parsable = false;
    assertEquals(
        List.of("App.unbalanced UNPARSABLE"), host.decisions(frame -> frame.call(unbalanced)));
    assertEquals(List.of("STATIC App.unbalanced"), host.invokes());
  }

  @Test
  void expandersGetACallBeforeAndAfterItIsBound() {
    List<Invocation.Dispatch> offers = new ArrayList<>();
    host.expanders.add(
        (site, _) -> {
          offers.add(site.invocation().dispatch());
          if (offers.size() == 2) {
            site.returns(site.builder().i32(3));
          }
          return offers.size() == 2;
        });
    FakeMethod size = host.app.virtual("size");
    assertEquals(List.of("App.size EXPANDED"), host.decisions(frame -> frame.call(size)));
    assertEquals(List.of(Invocation.Dispatch.VIRTUAL, Invocation.Dispatch.DIRECT), offers);
  }

  @Test
  void remarksGiveThePlaceAndTheReason() {
    FakeMethod size = host.app.virtual("size").sized(400);
    new Inliner().run(host.parse(frame -> frame.call(size)), host);
    assertEquals(
        List.of(
            "App::root(Ljava/lang/Object;)I@0 App::size()I: not inlined: too big for how often it"
                + " runs, bound by class hierarchy (400 bytes, frequency 1.00)"),
        host.remarks);
  }
}
