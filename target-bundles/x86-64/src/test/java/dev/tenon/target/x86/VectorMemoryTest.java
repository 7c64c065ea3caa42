package dev.tenon.target.x86;

import static dev.tenon.testkit.machine.Samples.word;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.testkit.machine.Computation;
import dev.tenon.testkit.machine.Computation.Input;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs masked accesses and gathers, and code with more vectors than there are registers. */
final class VectorMemoryTest {
  // The places of the function's data.
  private static final int MASK = 0;
  private static final int INDEXES = 32;
  private static final int RESULT = 65;
  private static final int TABLE = 201;
  private static final int BYTES = 320;

  private static final int CROWD = 20;

  @ParameterizedTest
  @EnumSource(names = {"I32X4", "I32X8", "I64X2", "I64X4", "F32X4", "F32X8", "F64X2", "F64X4"})
  void aMaskKeepsLanesFromBeingReadOrWritten(Kind kind) {
    String load = "%v: KIND = vector_load.LANE[offset " + TABLE + "] %p, 0";
    String store = "\nvector_store.LANE[offset " + RESULT + "] %p, 0, %v";
    String gather = "%v: KIND = gather.LANE[offset " + TABLE + "] %p, %i";
    check(kind, Op.VECTOR_LOAD, true, load + ", %m" + store);
    check(kind, Op.VECTOR_STORE, true, load + store + ", %m");
    check(kind, Op.GATHER, true, gather + ", %m" + store);
    check(kind, Op.GATHER, false, gather + store);
  }

  private static void check(Kind kind, Op op, boolean masked, String body) {
    String text =
        """
        func @f(%%p: i64) -> i64 {
        %%m: %s = vector_load.%s[offset %d] %%p, 0
        %%i: i32x%d = vector_load.int[offset %d] %%p, 0
        %s
        return 0
        }"""
            .formatted(
                word(kind.mask()),
                word(kind.mask().lane()),
                MASK,
                kind.lanes(),
                INDEXES,
                body.replace("KIND", word(kind)).replace("LANE", word(kind.lane())));
    List<Set<String>> machines =
        Processor.VECTOR_FEATURE_SETS.stream()
            .filter(features -> unit(features).holds(kind) && unit(features).hasMasked(op, kind))
            .toList();
    assertFalse(machines.isEmpty(), "these tests need a processor with AVX2");
    Random random = new Random(1);
    for (Set<String> features : machines) {
      Processor.load(text, features);
      for (int sample = 0; sample < 20; sample++) {
        runOnce(kind, op, masked, random);
      }
    }
  }

  private static void runOnce(Kind kind, Op op, boolean masked, Random random) {
    int size = kind.lane().bytes();
    ByteBuffer before = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    random.nextBytes(before.array());
    ByteBuffer expected = ByteBuffer.wrap(before.array().clone());
    for (int lane = 0; lane < kind.lanes(); lane++) {
      boolean set = !masked || random.nextBoolean();
      // A lane that is not set points gigabytes away.
      int index = !set ? Integer.MIN_VALUE : op == Op.GATHER ? random.nextInt(-8, 8) : lane;
      before.putInt(INDEXES + lane * Integer.BYTES, index);
      for (int i = 0; i < size; i++) {
        before.put(MASK + lane * size + i, (byte) (set ? -1 : 0));
        if (set || op != Op.VECTOR_STORE) {
          expected.put(RESULT + lane * size + i, set ? before.get(TABLE + index * size + i) : 0);
        }
      }
    }
    expected.put(0, before, 0, RESULT);
    assertEquals(expected, Processor.run(before), op + " of " + kind);
  }

  /**
   * The loop passes each vector on to its neighbour: one long cycle through registers and slots.
   */
  @ParameterizedTest
  @EnumSource(names = {"I8X8", "I32X4", "I16X16"})
  void vectorsSurviveSpillsAndCyclesOfMoves(Kind kind) {
    StringBuilder code = new StringBuilder();
    StringBuilder entering = new StringBuilder("0");
    StringBuilder parameters = new StringBuilder("%n: i32");
    StringBuilder rotated = new StringBuilder("%next");
    StringBuilder sum = new StringBuilder("%%s%d = lanewise.add %%a, %%b\n".formatted(0));
    for (int i = 0; i < CROWD; i++) {
      code.append("%%k%d = vector_constant.%s [%d]\n".formatted(i, word(kind), i - 2));
      code.append("%%v%1$d = lanewise.add %%a, %%k%1$d\n".formatted(i));
      entering.append(i % 3 == 1 ? ", %k" : ", %v").append(i);
      parameters.append(", %%c%d: %s".formatted(i, word(kind)));
      rotated.append(", %c").append((i + 1) % CROWD);
      sum.append("%%d%1$d = lanewise.add %%s%1$d, %%s%1$d\n".formatted(i));
      sum.append("%%e%1$d = lanewise.add %%d%1$d, %%s%1$d\n".formatted(i));
      sum.append("%%s%d = lanewise.sub %%e%2$d, %%c%2$d\n".formatted(i + 1, i));
    }
    code.append(
        """
        jump loop(%s)
        loop(%s):
        %%next = add %%n, 1
        %%more = cmp.lt %%next, 8
        branch %%more, loop(%s), done
        done:
        %s%%r = lanewise.xor %%s%d, %%b"""
            .formatted(entering, parameters, rotated, sum, CROWD));
    List<Set<String>> machines =
        Processor.VECTOR_FEATURE_SETS.stream().filter(set -> unit(set).holds(kind)).toList();
    assertFalse(machines.isEmpty(), "these tests need a processor with AVX2");
    new Computation(code.toString(), kind, List.of(Input.any(kind), Input.any(kind)))
        .check(Processor.runners(machines), 4);
  }

  private static VectorUnit unit(Set<String> features) {
    return new X86Target().forms(Processor.machine(features)).vectors();
  }
}
