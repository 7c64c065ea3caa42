package dev.tenon.itests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import dev.tenon.itests.live.TestBundle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real bundles that fail in a real JVM, in every way that can be contained. */
class ContainmentTest {
  private static final String ON_SECOND =
      "if (function.name().contains(\"Probes::second\")) { %s }";
  private static final String THROW = "throw new IllegalStateException(\"no luck\");";

  /** A phase or pass, what it does, and how that is reported. */
  private record Fault(String step, String body, String cause) {}

  private static final List<Fault> PHASES =
      List.of(
          new Fault("thrower", THROW, "java.lang.IllegalStateException: no luck"),
          new Fault("breaker", "function.entry().terminator().remove();", "it broke the IR"),
          new Fault("recurser", "run(function, context);", "java.lang.StackOverflowError"),
          new Fault(
              "looper", "while (true) function.blocks();", "it overran its time budget of 2.0 s;"),
          new Fault(
              "spinner",
              "while (true) {}",
              "it overran its time budget of 2.0 s and did not stop"));

  /** Passes, by the anchor that they follow. */
  private static final Map<String, Fault> PASSES =
      Map.of(
          "selection",
          new Fault(
              "wrecker",
              "unit.put(dev.tenon.codegen.mir.MachineFunction.class, null);",
              "it made 'allocation' fail"),
          "encoding",
          new Fault(
              "eraser",
              "unit.put(MachineCode.class, new MachineCode(new byte[1], 16, List.of(), Map.of()));",
              "java.lang.NullPointerException: no rescue slot"));

  private static final String FRAIL_TARGET =
      """
      public class Frail implements Target {
        private final Target base = new dev.tenon.target.x86.X86Target();
        public Description description() {
          return Description.of("frail", "Cannot encode one class.")
              .requiring(Description.LOWERED, Description.RESHAPED);
        }
        public boolean supports(Op op, Kind kind, Machine machine) {
          return base.supports(op, kind, machine);
        }
        public List<Pass> passes() {
          List<Pass> passes = new ArrayList<>(base.passes());
          Pass encoding = passes.removeLast();
          passes.add(Pass.of(encoding.description(), (unit, context) -> {
            if (unit.function().name().contains("Late")) { %s }
            encoding.run(unit, context);
          }));
          return passes;
        }
      }
      """
          .formatted(THROW);

  @TempDir Path directory;

  private static TestBundle pass(String name, String body) {
    String source =
        """
        public class VendorPass implements Pass {
          public Description description() { return Description.of("%s", "For a test."); }
          public void run(CodeUnit unit, Context context) {
            Function function = unit.function();
            %s
          }
        }
        """
            .formatted(name, body);
    return new TestBundle("vendor." + name).component("VendorPass", "Pass", source);
  }

  private static void assertHas(String text, String part) {
    assertTrue(text.contains(part), part + " in " + text);
  }

  @Test
  void eachFaultIsBlamedByNameAndTheMethodIsCompiledAllTheSame() throws Exception {
    try (Probed probed = new Probed("contained", directory)) {
      List<String> insertions = new ArrayList<>();
      List<Fault> faults = new ArrayList<>(PHASES);
      for (Fault fault : PHASES) {
        probed.with(TestBundle.phase(fault.step(), ON_SECOND.formatted(fault.body())));
        insertions.add("phase: " + fault.step() + ", before: mark");
      }
      for (Map.Entry<String, Fault> entry : PASSES.entrySet()) {
        Fault fault = entry.getValue();
        probed.with(pass(fault.step(), ON_SECOND.formatted(fault.body())));
        insertions.add("phase: " + fault.step() + ", after: " + entry.getKey());
        faults.add(fault);
      }
      probed.with("--pipeline", probed.manifest("aaa", insertions.toArray(String[]::new)));
      RunningJvm jvm = probed.startApart("--phase-budget", "2");

      probed.await("value second", "aaa");
      probed.await("value first", "aaa");
      String status = jvm.status();
      for (Fault fault : faults) {
        assertHas(probed.log(), "Probes::second()I in " + fault.step() + ": " + fault.cause());
        assertHas(status, "\"phase\": \"" + fault.step() + "\"");
      }
      assertHas(probed.log(), "quarantined spinner");
      assertEquals(faults.size(), jvm.count("failed"));
      probed.finish();
    }
  }

  @Test
  void aPhaseThatKeepsFailingIsQuarantinedAndANeededOneIsStoodInFor() throws Exception {
    try (Probed probed = new Probed("quarantined", directory)) {
      probed.with(TestBundle.phase("thrower", THROW));
      probed.with("--pipeline", probed.manifest("aaa", "phase: thrower, after: parser"));
      RunningJvm jvm = probed.startApart();
      probed.await("value first", "aaa");
      RunningJvm.await("it is quarantined", () -> probed.log().contains("quarantined thrower"));
      String status = jvm.ctl("status").output();
      assertHas(status, "degraded");
      assertHas(status, "thrower");

      Result refused = jvm.ctl("apply", probed.manifest("bbb", "phase: thrower, after: parser"));
      assertEquals(2, refused.status());
      assertHas(refused.error(), "'thrower' failed: java.lang.IllegalStateException: no luck");
      assertEquals(1, jvm.count("generation"));

      Path frail =
          probed.jar(new TestBundle("vendor.frail").component("Frail", "Target", FRAIL_TARGET));
      jvm.order(
          "apply",
          probed.file(
              "version: 1\nextends: default\ntarget: frail\nbundles: [{path: " + frail + "}]"));
      jvm.ask("load");
      probed.await("value late", "aaa");
      assertHas(
          probed.log(),
          "in encoding: java.lang.IllegalStateException: no luck; compiling it with generation 1");
      probed.finish();
    }
  }

  @Test
  void strictEndsTheProcess() throws Exception {
    try (Probed probed = new Probed("strict", directory)) {
      probed.with(TestBundle.phase("thrower", ON_SECOND.formatted(THROW)));
      probed.with("--pipeline", probed.manifest("aaa", "phase: thrower, after: parser"));
      RunningJvm jvm = probed.startApart("--strict");
      RunningJvm.await("it has failed", () -> !jvm.errors().isEmpty());
      Result result = jvm.finish();
      assertEquals(1, result.status());
      assertHas(result.error(), "'thrower' failed on applications.Probes::second()I");
    }
  }
}
