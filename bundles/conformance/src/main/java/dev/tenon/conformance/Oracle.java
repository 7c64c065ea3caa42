package dev.tenon.conformance;

import static dev.tenon.conformance.Case.word;

import dev.tenon.interpreter.Datum;
import dev.tenon.interpreter.Interpreter;
import dev.tenon.interpreter.Memory;
import dev.tenon.interpreter.Outcome;
import dev.tenon.ir.Access;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.Storage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a case of a function, by asking the interpreter what it does.
 *
 * <p>A first parameter {@code %memory: ref[nonnull]} is the address of {@link #ACCESSED} bytes. A
 * function that has it may also take and return vectors, which C hands over in the bytes after
 * those. For the interpreter the memory is at a raw address, so the parameter becomes a number.
 */
final class Oracle {
  static final int ACCESSED = 384;

  private static final String MEMORY = "%memory: ref[nonnull]";
  private static final Datum ADDRESS = Datum.of(Kind.I64, 1 << 20);
  private static final int VECTOR_BYTES = Kind.MOST_BITS / Byte.SIZE;
  private static final Pattern HEADER = Pattern.compile("func @f\\((.*)\\)( -> \\w+)? \\{\n");
  private static final Access WORD = Access.plain(Storage.LONG, 0, Access.ANY);

  private final String text;
  private final Function function;
  private final List<Type> types;
  private final boolean hasMemory;
  private final boolean accesses;
  private final Inputs inputs;
  private long[] before = {};
  private @Nullable Memory memory;

  private Oracle(String text) {
    this.text = text;
    hasMemory = text.contains(MEMORY);
    accesses = text.replace(MEMORY, "").contains("%memory");
    String filled =
        accesses ? HEADER.matcher(text).replaceFirst("$0extension.writes [fill]\n") : text;
    String raw = filled.replace(MEMORY, "%memory: i64").replace("address_of ", "add 0:i64, ");
    // At a fence the interpreter would let other threads write, and there are none.
    function = IrParser.parse(raw.replaceAll("(?m)^(fence|spin_wait).*\n", "")).getFirst();
    types =
        IntStream.range(hasMemory ? 1 : 0, function.entry().parameterCount())
            .mapToObj(index -> function.entry().parameter(index).type())
            .toList();
    inputs = new Inputs(text.hashCode());
  }

  /**
   * Tries so many inputs, and all the corners of a function with one or two. Those are left out on
   * which it is undefined, or shows which NaN it has made.
   */
  static Case of(String text, int tries) {
    Oracle oracle = new Oracle(text);
    List<Case.Trial> trials = new ArrayList<>();
    for (List<Datum> arguments : oracle.arguments(tries)) {
      oracle.attempt(arguments, trials);
    }
    List<Kind> parameters = new ArrayList<>(oracle.hasMemory ? List.of(Kind.REF) : List.of());
    oracle.types.stream().map(Type::kind).filter(kind -> !kind.isVector()).forEach(parameters::add);
    Kind result = oracle.function.result();
    String call = Case.callOf(result.isVector() ? Kind.VOID : result, parameters);
    return new Case(oracle.withoutVectorsAtItsEnds(), call, oracle::observe, trials);
  }

  private List<List<Datum>> arguments(int tries) {
    List<List<Datum>> all = List.of(List.of());
    for (Type type : types) {
      boolean few = types.size() <= 2 && !accesses && !type.kind().isVector();
      long[] corners = few ? Inputs.corners(type.kind()) : new long[0];
      List<List<Datum>> longer = new ArrayList<>();
      for (List<Datum> start : all) {
        for (long bits : corners) {
          longer.add(new ArrayList<>(start));
          longer.getLast().add(Datum.of(type.kind(), bits));
        }
      }
      all = longer;
    }
    all = new ArrayList<>(all);
    for (int i = 0; i < tries && !types.isEmpty(); i++) {
      all.add(types.stream().map(inputs::of).toList());
    }
    return all;
  }

  private void attempt(List<Datum> arguments, List<Case.Trial> trials) {
    before = inputs.words(accesses ? ACCESSED / Long.BYTES : 0);
    List<Datum> all = new ArrayList<>(hasMemory ? List.of(ADDRESS) : List.of());
    all.addAll(arguments);
    Outcome outcome = Interpreter.run(function, this::meaning, 0, all);
    if (outcome.ending() != Outcome.Ending.RETURNS || outcome.isArbitrary()) {
      return;
    }
    long[] after = new long[before.length];
    Arrays.setAll(
        after,
        i -> Objects.requireNonNull(memory).load(WORD, ADDRESS, Long.BYTES * (long) i).bits());
    long[] scalars =
        arguments.stream().filter(each -> each.lanes() == null).mapToLong(Datum::bits).toArray();
    String expected = outcome.value() + shown(after);
    trials.add(new Case.Trial(arguments + shown(before), scalars, memoryFor(arguments), expected));
  }

  private Datum meaning(Instruction instruction, List<Datum> operands, Memory given) {
    if (instruction.op() == Op.CALL) {
      return CallCases.meaning(instruction.attribute(Callee.class).name(), operands);
    }
    memory = given;
    for (int i = 0; i < before.length; i++) {
      given.store(WORD, ADDRESS, Long.BYTES * (long) i, Datum.of(Kind.I64, before[i]));
    }
    return Datum.NONE;
  }

  /** The bytes that the function may touch, then room for a result, then each vector. */
  private long[] memoryFor(List<Datum> arguments) {
    List<Lanes> vectors = arguments.stream().map(Datum::lanes).filter(Objects::nonNull).toList();
    if (vectors.isEmpty() && !function.result().isVector()) {
      return before;
    }
    ByteBuffer bytes =
        ByteBuffer.allocate(vectorOffset(vectors.size())).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(before);
    for (int i = 0; i < vectors.size(); i++) {
      bytes.put(vectorOffset(i), vectors.get(i).bytes());
    }
    long[] words = new long[bytes.capacity() / Long.BYTES];
    bytes.asLongBuffer().get(words);
    return words;
  }

  private String observe(long result, long[] words) {
    Kind kind = function.result();
    String value = kind.isInteger() ? Long.toString(result) : Datum.of(kind, result).toString();
    if (kind.isVector()) {
      long[] lanes = new long[kind.lanes()];
      for (int i = 0; i < lanes.length; i++) {
        int bit = ACCESSED * Byte.SIZE + i * kind.laneBits();
        lanes[i] = words[bit / Long.SIZE] >> bit;
      }
      value = Datum.of(Lanes.of(kind, lanes)).toString();
    }
    return value + shown(Arrays.copyOf(words, accesses ? ACCESSED / Long.BYTES : 0));
  }

  private String withoutVectorsAtItsEnds() {
    Matcher header = HEADER.matcher(text);
    if (!hasMemory || !header.find()) {
      return text;
    }
    StringJoiner parameters = new StringJoiner(", ").add(MEMORY);
    StringBuilder loads = new StringBuilder();
    String[] declared = header.group(1).split(", (?=%)", -1);
    int vectors = 0;
    for (int i = 0; i < types.size(); i++) {
      Kind kind = types.get(i).kind();
      if (kind.isVector()) {
        loads.append(
            declared[i + 1] + " = " + access("load", kind, vectorOffset(vectors++)) + "\n");
      } else {
        parameters.add(declared[i + 1]);
      }
    }
    Kind result = function.result();
    String body = text.substring(header.end());
    if (result.isVector()) {
      body = body.replaceAll("return (\\S+)", access("store", result, ACCESSED) + ", $1\nreturn");
    }
    return "%sfunc @f(%s) -> %s {\n%s%s"
        .formatted(
            text.substring(0, header.start()),
            parameters,
            word(result.isVector() ? Kind.VOID : result),
            loads,
            body);
  }

  private static String access(String op, Kind kind, int offset) {
    return "vector_%s.%s [offset %d] %%memory, 0".formatted(op, word(kind.lane()), offset);
  }

  private static int vectorOffset(int index) {
    return ACCESSED + VECTOR_BYTES * (1 + index);
  }

  private static String shown(long[] words) {
    StringJoiner shown = new StringJoiner(" ", "\n  with the words ", "").setEmptyValue("");
    Arrays.stream(words).forEach(word -> shown.add(Long.toHexString(word)));
    return shown.toString();
  }
}
