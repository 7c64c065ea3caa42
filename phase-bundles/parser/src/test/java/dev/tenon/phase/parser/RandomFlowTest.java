package dev.tenon.phase.parser;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.model.Bytecode;
import dev.tenon.phase.parser.flow.FlowGraph;
import dev.tenon.phase.parser.flow.Node;
import dev.tenon.plugin.Compilation;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arbitrary control flow, most of it irreducible, must compute what the JVM computes. */
class RandomFlowTest {
  private static final int PROGRAMS = 400;
  private static final int VARIABLES = 4;
  private static final int FUEL = VARIABLES;
  private static final String DESCRIPTOR = "(IIIII)I";

  @Test
  void fromTheStart() {
    int irreducible = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Assembled program = program(seed, 0);
      compare(program, program.parse(), seed);
      irreducible +=
          graph(program).order().stream().anyMatch(n -> n.loop() != null && !n.loop().isNatural())
              ? 1
              : 0;
    }
    assertTrue(irreducible > PROGRAMS / 10 && irreducible < PROGRAMS * 9 / 10, "" + irreducible);
  }

  @Test
  void fromTheMiddle() {
    int entered = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      Assembled program = program(seed, 0);
      for (int block = 1; block < 3; block++) {
        // The same code, but for the first instruction, which jumps to the block.
        Assembled reference = program(seed, block);
        int bci = graph(reference).order().get(1).start();
        if (graph(program).order().stream().mapToInt(Node::start).anyMatch(at -> at == bci)) {
          compare(reference, program.host.parse(program.method, bci), seed);
          entered++;
        }
      }
    }
    assertTrue(entered > PROGRAMS, "" + entered);
  }

  @Test
  void withCounters() {
    for (int seed = 0; seed < PROGRAMS / 4; seed++) {
      Assembled program = program(seed, 0);
      var _ = new TestCounters(program.host, "all", 0);
      compare(program, program.parse(), seed);
    }
  }

  private static FlowGraph graph(Assembled program) {
    Bytecode bytecode = Objects.requireNonNull(program.method.bytecode());
    return new FlowGraph(program.method, bytecode, Compilation.METHOD_ENTRY);
  }

  private static void compare(Assembled reference, Function function, int seed) {
    Random random = new Random(seed);
    for (int run = 0; run < 6; run++) {
      Object[] arguments = random.ints(VARIABLES + 1, -3, 6).boxed().toArray();
      arguments[FUEL] = 30;
      assertEquals(reference.expected(arguments), Results.of(function, arguments), "seed " + seed);
    }
  }

  private static Assembled program(int seed, int first) {
    return new Assembled(DESCRIPTOR, code -> write(code, new Random(seed), first));
  }

  private static void write(CodeBuilder code, Random random, int first) {
    List<Label> blocks =
        IntStream.range(0, 3 + random.nextInt(7)).mapToObj(i -> code.newLabel()).toList();
    Supplier<Label> any = () -> blocks.get(random.nextInt(blocks.size()));
    Label exit = code.newLabel();
    List<Label> handlers = List.of(code.newLabel(), code.newLabel());
    code.goto_(blocks.get(first));
    for (Label block : blocks) {
      code.labelBinding(block).iinc(FUEL, -1).iload(FUEL).iflt(exit);
      Label start = code.newBoundLabel();
      assign(code, random);
      assign(code, random);
      int handler = random.nextInt(3);
      if (handler < handlers.size()) {
        ClassDesc caught = ClassDesc.of("java.lang.ArithmeticException");
        code.exceptionCatch(start, code.newBoundLabel(), handlers.get(handler), caught);
      }
      leave(code, random, any);
    }
    code.labelBinding(exit).iload(0).bipush(31).imul().iload(1).iadd().ireturn();
    for (Label handler : handlers) {
      code.labelBinding(handler).pop().iinc(random.nextInt(VARIABLES), 7).goto_(any.get());
    }
  }

  private static void assign(CodeBuilder code, Random random) {
    code.iload(random.nextInt(VARIABLES)).iload(random.nextInt(VARIABLES));
    switch (random.nextInt(6)) {
      case 0 -> code.irem();
      case 1 -> code.isub();
      case 2 -> code.pop();
      case 3 -> code.swap().dup_x1().ixor().iadd();
      case 4 -> code.pop2().loadConstant(random.nextInt(3));
      default -> code.iadd();
    }
    code.istore(random.nextInt(VARIABLES));
  }

  private static void leave(CodeBuilder code, Random random, Supplier<Label> any) {
    Opcode[] tests = {Opcode.IFEQ, Opcode.IFNE, Opcode.IFLT, Opcode.IFGE, Opcode.IFGT, Opcode.IFLE};
    Opcode test = tests[random.nextInt(tests.length)];
    switch (random.nextInt(7)) {
      case 0 -> code.goto_(any.get());
      case 1 -> code.loadConstant(random.nextInt(2)).branch(test, any.get());
      case 2 -> code.iload(0).iload(random.nextInt(VARIABLES)).if_icmplt(any.get());
      case 3 -> {
        List<SwitchCase> cases = List.of(SwitchCase.of(-1, any.get()), SwitchCase.of(2, any.get()));
        code.iload(random.nextInt(VARIABLES)).lookupswitch(any.get(), cases);
      }
      case 4 -> code.nop();
      default -> code.iload(random.nextInt(VARIABLES)).branch(test, any.get());
    }
  }
}
