package dev.tenon.testkit.machine;

import static dev.tenon.testkit.machine.Samples.word;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.interpreter.Datum;
import dev.tenon.interpreter.Interpreter;
import dev.tenon.interpreter.Meanings;
import dev.tenon.interpreter.Outcome;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.Storage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Code that computes {@code %r} from {@code %a}, {@code %b} and so on, which the processor must do
 * as the interpreter does.
 *
 * <p>The compiled function reads its operands from odd addresses among random bytes, and must write
 * its result and nothing else. It is tried once with loads that may be folded, and once with
 * operands in registers that have rubbish beyond their lanes and are needed again afterwards.
 */
public record Computation(String code, Kind result, List<Input> inputs) {
  private static final int SPACING = 48;
  private static final int WORDS = 40;

  /** Gives the result its kind. */
  public Computation {
    code = code.replace("%r = ", "%r: " + word(result) + " = ");
  }

  /** An operand, and the values that its lanes take. */
  public record Input(Kind kind, long[] choices) {
    /** Boundary values, and a few others. */
    public static Input any(Kind kind) {
      Kind scalar = kind.isVector() ? kind.scalar() : kind;
      LongStream more =
          scalar.isFloat()
              ? LongStream.empty()
              : LongStream.of(127, 7, 8, 15, 16, 31, 0x7FFF, 0x8000, 0x5A3C_96E1_D2B4_C387L);
      return new Input(kind, LongStream.concat(LongStream.of(Samples.of(scalar)), more).toArray());
    }

    static Input mask(Kind kind) {
      return new Input(kind.mask(), new long[] {0, -1});
    }

    Datum draw(Random random) {
      long[] lanes = new long[Math.max(1, kind.lanes())];
      for (int i = 0; i < lanes.length; i++) {
        lanes[i] = choices[random.nextInt(choices.length)];
      }
      return kind.isVector() ? Datum.of(Lanes.of(kind, lanes)) : Datum.of(kind, lanes[0]);
    }
  }

  /** Runs so many samples on each of the machines. */
  public void check(List<Runner> machines, int samples) {
    Random random = new Random(code.hashCode());
    String parameters =
        IntStream.range(0, inputs.size())
            .mapToObj(i -> name(i) + ": " + word(inputs.get(i).kind))
            .collect(Collectors.joining(", "));
    Function meant =
        IrParser.parse(
                "func @f(%s) -> %s {\n%s\nreturn %%r\n}".formatted(parameters, word(result), code))
            .getFirst();
    List<long[]> before = new ArrayList<>();
    List<ByteBuffer> after = new ArrayList<>();
    for (int sample = 0; sample < samples; sample++) {
      List<Datum> arguments = inputs.stream().map(input -> input.draw(random)).toList();
      byte[] memory = new byte[WORDS * Long.BYTES];
      random.nextBytes(memory);
      for (int i = 0; i < arguments.size(); i++) {
        put(memory, offset(i), arguments.get(i));
      }
      long[] words = new long[WORDS];
      ByteBuffer.wrap(memory).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words);
      before.add(words);
      Outcome outcome = Interpreter.run(meant, Meanings.OPAQUE, 0, arguments);
      assertEquals(Outcome.Ending.RETURNS, outcome.ending(), outcome::toString);
      put(memory, offset(inputs.size()), outcome.value());
      after.add(withOneNaN(ByteBuffer.wrap(memory).order(ByteOrder.LITTLE_ENDIAN)));
    }
    for (Runner machine : machines) {
      for (boolean inRegisters : new boolean[] {false, true}) {
        String text = text(inRegisters);
        machine.run(
            text,
            before,
            (sample, _, words) -> {
              ByteBuffer expected = after.get(sample);
              ByteBuffer actual = withOneNaN(bytesOf(words));
              assertEquals(
                  expected,
                  actual,
                  () ->
                      text
                          + machine
                          + show(bytesOf(before.get(sample)))
                          + show(expected)
                          + show(actual));
            });
      }
    }
  }

  private static ByteBuffer bytesOf(long[] words) {
    ByteBuffer bytes =
        ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(words);
    return bytes;
  }

  private String text(boolean inRegisters) {
    StringBuilder text = new StringBuilder("func @f(%p: i64) -> i64 {\n");
    for (int i = 0; i < inputs.size(); i++) {
      Kind kind = inputs.get(i).kind;
      if (inRegisters && kind.isVector() && kind.bits() < 128) {
        text.append(load(name(i) + "_whole", kind.withLanes(128 / kind.laneBits()), i));
        text.append("%1$s: %2$s = part [0] %1$s_whole\n".formatted(name(i), word(kind)));
      } else {
        text.append(load(name(i), kind, i));
      }
    }
    text.append(inRegisters ? "fence.release\n" : "").append(code).append('\n');
    text.append(store("%r", result, inputs.size()));
    for (int i = 0; inRegisters && i < inputs.size(); i++) {
      text.append(store(name(i), inputs.get(i).kind, i));
    }
    return text.append("return 0\n}\n").toString();
  }

  private static String load(String name, Kind kind, int place) {
    return "%s: %s = %s\n".formatted(name, word(kind), access("load", kind, place));
  }

  private static String store(String name, Kind kind, int place) {
    return access("store", kind, place) + ", " + name + "\n";
  }

  private static String access(String op, Kind kind, int place) {
    return "%s%s.%s[offset %d] %%p, 0"
        .formatted(
            kind.isVector() ? "vector_" : "", op, word(asVector(kind).lane()), offset(place));
  }

  private static String name(int input) {
    return "%" + (char) ('a' + input);
  }

  private static int offset(int place) {
    return 1 + place * SPACING;
  }

  private static Kind asVector(Kind kind) {
    return switch (kind) {
      case I32 -> Kind.I32X1;
      case I64 -> Kind.I64X1;
      case F32 -> Kind.F32X1;
      case F64 -> Kind.F64X1;
      default -> kind;
    };
  }

  private static void put(byte[] memory, int offset, Datum value) {
    Kind kind = value.kind();
    Lanes lanes = kind.isVector() ? value.asLanes() : Lanes.of(asVector(kind), value.bits());
    ByteBuffer.wrap(memory).put(offset, lanes.bytes());
  }

  /** Java leaves open which NaN a result is. */
  private ByteBuffer withOneNaN(ByteBuffer memory) {
    Kind kind = asVector(result);
    for (int lane = 0; lane < kind.lanes(); lane++) {
      int at = offset(inputs.size()) + lane * kind.lane().bytes();
      if (kind.lane() == Storage.FLOAT) {
        memory.putInt(at, Float.floatToIntBits(memory.getFloat(at)));
      } else if (kind.lane() == Storage.DOUBLE) {
        memory.putLong(at, Double.doubleToLongBits(memory.getDouble(at)));
      }
    }
    return memory;
  }

  private String show(ByteBuffer memory) {
    StringBuilder text = new StringBuilder("\n");
    for (int i = 0; i <= inputs.size(); i++) {
      byte[] bytes = new byte[(i < inputs.size() ? inputs.get(i).kind : result).bits() / Byte.SIZE];
      memory.get(offset(i), bytes);
      text.append(HexFormat.of().formatHex(bytes));
      text.append(' ');
    }
    return text.toString();
  }
}
