package dev.tenon.interpreter;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One execution of a function. It applies each instruction's rule, and checks every type. */
final class Run {
  final World world;
  final Meanings meanings;
  final Heap heap;
  final RawMemory memory;
  final Trace trace;

  /** The exception on its way to the catch that comes next. */
  @Nullable Datum thrown;

  /** The exception that the last catch caught. */
  Datum caught = Datum.NONE;

  private final Function function;
  private final @Nullable Datum[] values;
  private final int fuel;
  private int steps;
  private @Nullable Instruction current;
  private @Nullable Instruction next;

  Run(Function function, World world, Meanings meanings, long seed, int fuel) {
    this.function = function;
    this.world = world;
    this.meanings = meanings;
    this.fuel = fuel;
    this.values = new Datum[function.valueCount()];
    this.heap = new Heap(world, seed);
    this.trace = new Trace(heap, this::valueOf);
    this.memory = new RawMemory(world, heap, trace);
  }

  Outcome from(List<Datum> arguments) {
    if (arguments.size() != function.entry().parameterCount()) {
      throw new IllegalArgumentException(
          function.name() + " takes " + function.entry().parameterCount() + " arguments");
    }
    try {
      enter(function.entry(), arguments);
      while (true) {
        execute(Objects.requireNonNull(next, "a block has no terminator"));
      }
    } catch (Stop stop) {
      return new Outcome(located(stop.end), trace, steps);
    }
  }

  private void execute(Instruction instruction) {
    burn(1);
    current = instruction;
    next = instruction.next();
    Step step = new Step(this, instruction, valuesOf(instruction.operands()));
    Datum result = Rules.of(instruction.op()).apply(step);
    if (thrown == null && instruction.kind() != Kind.VOID) {
      define(instruction, result);
    }
  }

  private Outcome.End located(Outcome.End end) {
    if (end.ending() != Outcome.Ending.UNDEFINED) {
      return end;
    }
    String place = current == null ? "on entry" : "at `" + IrPrinter.line(function, current) + "`";
    String description = "is undefined " + place + ": " + end.description();
    return new Outcome.End(end.ending(), end.value(), description, null);
  }

  /** Pays for work. A rule that loops pays for each round beforehand. */
  void burn(int amount) {
    if (amount > fuel - steps) {
      String description = "has not ended after " + fuel + " steps";
      throw new Stop(new Outcome.End(Outcome.Ending.OUT_OF_FUEL, Datum.NONE, description, null));
    }
    steps += amount;
  }

  /** Goes along an edge. All its arguments are read before any parameter changes. */
  void follow(Edge edge) {
    enter(edge.target(), valuesOf(edge.arguments()));
  }

  private void enter(Block block, List<Datum> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      define(block.parameter(i), arguments.get(i));
    }
    next = block.first();
  }

  private void define(Value value, Datum datum) {
    if (!datum.isOf(value.type())) {
      throw Stop.undefined(
          IrPrinter.name(function, value) + " is " + datum + ", which its type rules out");
    }
    values[value.id()] = datum;
  }

  private List<Datum> valuesOf(Value[] operands) {
    List<Datum> data = new ArrayList<>(operands.length);
    for (Value operand : operands) {
      data.add(valueOf(operand));
    }
    return data;
  }

  private Datum valueOf(Value value) {
    Datum datum = value instanceof Constant constant ? world.valueOf(constant) : values[value.id()];
    if (datum == null) {
      throw Stop.undefined(IrPrinter.name(function, value) + " has no value yet");
    }
    return datum;
  }
}
