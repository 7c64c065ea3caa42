package dev.tenon.phase.parser;

import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import dev.tenon.phase.parser.flow.FlowGraph;
import dev.tenon.phase.parser.flow.Node;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Every method of some varied library classes must parse into IR that the verifier accepts. */
class LibrarySweepTest {
  private static final List<String> CLASSES =
      List.of(
          "java.io.ObjectInputStream",
          "java.io.PrintStream",
          "java.lang.ClassLoader",
          "java.lang.FdLibm$Pow",
          "java.lang.Math",
          "java.lang.Object",
          "java.lang.String",
          "java.lang.Thread",
          "java.math.BigDecimal",
          "java.util.DualPivotQuicksort",
          "java.util.Hashtable",
          "java.util.concurrent.ConcurrentHashMap",
          "java.util.concurrent.ForkJoinPool",
          "java.util.regex.Pattern");

  private final TestCompilation host = new TestCompilation();

  private List<JavaMethod> methods() throws ClassNotFoundException {
    List<JavaMethod> methods = new ArrayList<>();
    for (String name : CLASSES) {
      host.of(Class.forName(name)).methods().stream()
          .filter(method -> method.bytecode() != null)
          .forEach(methods::add);
    }
    return methods;
  }

  private void sweep(int depth) throws ClassNotFoundException {
    for (JavaMethod method : methods()) {
      try {
        TestCompilation.inlined(host.parse(method), depth);
      } catch (RuntimeException failure) {
        throw new AssertionError(method.fullName(), failure);
      }
    }
    assertTrue(host.included.size() > 1000);
  }

  @Test
  void withGuards() throws ClassNotFoundException {
    sweep(2);
  }

  @Test
  void afterEveryBetHasFailed() throws ClassNotFoundException {
    host.failed.addAll(EnumSet.allOf(Trap.Reason.class));
    host.uninitialized.add(Integer.class);
    host.unloaded.add(java.io.IOException.class);
    sweep(1);
  }

  @Test
  void underADebugger() throws ClassNotFoundException {
    host.debugged = true;
    host.failed.addAll(EnumSet.allOf(Trap.Reason.class));
    sweep(1);
    fromEveryLoopHeader();
    for (JavaMethod method : methods()) {
      Function function = host.parse(method);
      for (Instruction call : TestCompilation.all(function, Op.INVOKE)) {
        // No Java source can give a parameter's slot another kind.
        int local = 0;
        for (Storage parameter : method.parameters()) {
          assertNotNull(call.requiredState().slot(local), method.fullName());
          local += parameter.slots();
        }
      }
      int throwing = TestCompilation.all(function, Op.NEW_FAILURE).size();
      assertTrue(TestCompilation.all(function, Op.IS_WATCHED).size() >= throwing);
    }
  }

  @Test
  void withAnArbitraryProfile() throws ClassNotFoundException {
    Random random = new Random(1);
    host.profile =
        new Profile() {
          @Override
          public boolean isMature() {
            return true;
          }

          @Override
          public double taken(int bci) {
            return Math.clamp(bci % 11 - 1, 0, 8) / 8.0;
          }

          @Override
          public Types types(int bci) {
            return new Types(List.of(new Share(host.of(String.class), 1)), random.nextBoolean());
          }

          @Override
          public boolean maySeeNull(int bci) {
            return random.nextBoolean();
          }

          @Override
          public boolean mayThrow(int bci) {
            return random.nextBoolean();
          }
        };
    sweep(2);
  }

  @Test
  void fromEveryLoopHeader() throws ClassNotFoundException {
    int entered = 0;
    for (JavaMethod method : methods()) {
      Bytecode bytecode = Objects.requireNonNull(method.bytecode());
      for (Node node : new FlowGraph(method, bytecode, Compilation.METHOD_ENTRY).order()) {
        try {
          entered +=
              node.loop() == null ? 0 : host.parse(method, node.start()).entry().parameterCount();
        } catch (Declined declined) {
          // This model resolves no VarHandle call, and so cannot see past one.
          assertTrue(declined.isRetryable(), method.fullName() + ": " + declined.reason());
        } catch (RuntimeException failure) {
          throw new AssertionError(method.fullName() + " at " + node.start(), failure);
        }
      }
    }
    assertTrue(entered > 350, "" + entered);
  }
}
