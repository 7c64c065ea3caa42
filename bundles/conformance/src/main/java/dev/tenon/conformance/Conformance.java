package dev.tenon.conformance;

import dev.tenon.code.MachineCode;
import dev.tenon.elf.ObjectBuilder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.NativeLinkage;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Target;
import dev.tenon.testkit.TestContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Holds a target and its linkage to the IR's interpreter and to a C compiler.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; conforms(&#64;TempDir Path directory) {
 *   return new Conformance(target, linkage, Set.of(), new Reshaping(), toolchain).tests(200, directory);
 * }
 * </pre>
 *
 * <p>Each test compiles some functions into one object, links that as a shared library and into a
 * program, and calls them from C. Besides results and memory, it checks that the caller's registers
 * are kept, that the stack is aligned at calls, and that the system's unwinder gets through each
 * frame. Every third function is compiled with as few registers as it can do with.
 *
 * @param features those of the {@link Machine} to compile for, which the toolchain must be able to
 *     run
 * @param reshaping the phase of that name, which builds the ops that the target lacks
 */
public record Conformance(
    Target target,
    NativeLinkage linkage,
    Set<String> features,
    Phase reshaping,
    Toolchain toolchain) {

  private static final int MOST_FAILURES_SHOWN = 3;

  /**
   * The tests, from simple to hard.
   *
   * @param randomFunctions how many each of the random tests has
   * @param directory where each test leaves its object and its program, in a directory of its own
   */
  public Stream<DynamicTest> tests(int randomFunctions, Path directory) {
    boolean fma =
        target.supports(Op.FMA, Kind.F32, machine())
            && target.supports(Op.FMA, Kind.F64, machine());
    return Stream.of(
        test("integers", directory, ArithmeticCases::integers),
        test("floats and conversions", directory, () -> ArithmeticCases.floats(fma)),
        test("comparisons", directory, ArithmeticCases::comparisons),
        test("loads and stores", directory, FlowCases::accesses),
        test("control flow", directory, FlowCases::controlFlow),
        test("calls and constants", directory, CallCases::calls),
        test("frames", directory, CallCases::frames),
        test("structs", directory, () -> structs(randomFunctions)),
        test("expressions", directory, () -> RandomCases.expressions(randomFunctions, fma)),
        test("vectors", directory, () -> RandomCases.vectors(randomFunctions, fma)));
  }

  /** Reshapes and compiles the first function of a text of lowered IR, with all checks on. */
  public MachineCode compile(String text) {
    return compile(text, Stress.NONE);
  }

  private MachineCode compile(String text, Stress stress) {
    Function function = IrParser.parse(text, machine()).getFirst();
    TestContext context =
        new TestContext(target, List.of(), Map.of()).linkedBy(linkage).under(stress);
    Verifier.verify(function, reshaping.description().requires());
    reshaping.run(function, context);
    Verifier.verify(function, target.description().requires());
    return CodeUnit.compile(target, function, context);
  }

  private Machine machine() {
    return new Machine(linkage.architecture(), features);
  }

  private List<Case> structs(int count) {
    return LongStream.range(0, count).mapToObj(seed -> StructCases.random(seed, linkage)).toList();
  }

  private DynamicTest test(String name, Path directory, Supplier<List<Case>> cases) {
    return DynamicTest.dynamicTest(
        name, () -> run(cases.get(), directory.resolve(name.replace(' ', '-'))));
  }

  private void run(List<Case> cases, Path directory) throws IOException {
    ObjectBuilder object = new ObjectBuilder(linkage.format());
    CallCases.addData(object);
    for (int index = 0; index < cases.size(); index++) {
      Case each = cases.get(index);
      String symbol = Driver.symbol(index);
      if (each.trials().isEmpty()) {
        throw new IllegalStateException("the suite has no input for\n" + each.text());
      }
      Stress stress =
          index % 3 == 2 ? new Stress(Set.of(Stress.Kind.REGISTERS), index) : Stress.NONE;
      try {
        object.function(symbol, true, compile(each.text().replace(Case.SELF, symbol), stress));
      } catch (RuntimeException e) {
        throw new AssertionError(symbol + " does not compile: " + e + "\n" + Driver.shown(each), e);
      }
    }
    List<String> failures =
        new Driver(toolchain, cases, Files.createDirectories(directory)).run(object.bytes());
    if (!failures.isEmpty()) {
      Path listing = Files.writeString(directory.resolve("cases.s"), object.assembly());
      throw new AssertionError(
          "%d of %d functions fail; their code is in %s\n%s"
              .formatted(
                  failures.size(),
                  cases.size(),
                  listing,
                  String.join("\n", failures.stream().limit(MOST_FAILURES_SHOWN).toList())));
    }
  }
}
