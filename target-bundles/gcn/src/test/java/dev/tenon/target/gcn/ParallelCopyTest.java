package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Seeded random parallel copies, which the emulator runs beside a model of the registers' bytes.
 */
class ParallelCopyTest {
  private static final int SEEDS = 60;

  /** So many of each file take part, from these on. They are few, so that cycles are common. */
  private static final int DWORDS = 6;

  private static final Register SGPRS = Register.sgpr(4);
  private static final Register VGPRS = Register.vgpr(4);

  @ParameterizedTest
  @EnumSource
  void allBytesArriveAndNoOthersChange(Chip chip) {
    for (int seed = 0; seed < SEEDS; seed++) {
      check(chip, seed);
    }
  }

  private static void check(Chip chip, int seed) {
    Random random = new Random(seed);
    ByteBuffer before = ByteBuffer.allocate(Register.COUNT * 4).order(ByteOrder.LITTLE_ENDIAN);
    StringBuilder text = new StringBuilder("b0:\ns[2:3] = s_load_dwordx2 s[0:1], off\n");
    for (Register each : dwords()) {
      before.putInt(each.address(), random.nextInt());
      String move = each.isVector() ? "v_mov_b32" : "s_mov_b32";
      text.append("%s = %s %d\n".formatted(each, move, before.getInt(each.address())));
    }
    before.putInt(Register.SCC.address(), seed % 2);
    Instruction copy = randomCopy(random, seed % 2);
    text.append("scc = s_cmp_lg_u32 %d, 0\n%s\n".formatted(seed % 2, copy));
    text.append("s0 = s_cselect_b32 1, 0, scc\n").append(store(Register.sgpr(0)));
    dwords().forEach(each -> text.append(store(each)));

    byte[] after = after(copy, before.array());
    ByteBuffer expected = ByteBuffer.allocate(4 * (2 * DWORDS + 1));
    expected.put(after, Register.SCC.address(), 4);
    dwords().forEach(each -> expected.put(after, each.address(), 4));
    byte[] actual = new byte[expected.capacity()];
    Launch.run(Listings.parse(chip, Stage.ALLOCATED, text + "s_endpgm\n"), actual);
    assertArrayEquals(expected.array(), actual, () -> "seed " + seed + ": " + copy);
  }

  private static List<Register> dwords() {
    return Stream.of(SGPRS, VGPRS)
        .flatMap(first -> IntStream.range(0, DWORDS).mapToObj(i -> first.plusBytes(4 * i)))
        .toList();
  }

  private static Instruction randomCopy(Random random, int flag) {
    Instruction copy = new Instruction(Pseudo.P_PARALLEL_COPY, List.of(), List.of());
    BitSet written = new BitSet();
    int sizes = random.nextInt(1, 5);
    for (int i = 0; i < 24; i++) {
      int bytes = 8 >> random.nextInt(sizes);
      Operand to = registers(random, bytes < 4 || random.nextBoolean(), bytes);
      int start = to.register().address();
      if (written.get(start, start + bytes).isEmpty()) {
        written.set(start, start + bytes);
        copy.results().add(to);
        copy.operands().add(source(random, to));
      }
    }
    if (random.nextInt(4) == 0) {
      copy.results().add(Operand.SCC);
      copy.operands().add(Operand.constant(1 - flag));
    }
    return copy;
  }

  private static Operand source(Random random, Operand to) {
    return switch (random.nextInt(12)) {
      case 0 -> Operand.constant(random.nextLong(), to.bytes());
      case 1 -> Operand.constant(random.nextInt(-20, 70), to.bytes());
      case 2 -> registers(random, to.bytes() < 4, to.bytes());
      case 3 -> to.isSgpr() && to.bytes() == 4 ? Operand.SCC : to;
      default -> registers(random, to.isVgpr(), to.bytes());
    };
  }

  private static Operand registers(Random random, boolean vector, int bytes) {
    int stride = Math.min(bytes, 4);
    int offset = stride * random.nextInt((4 * DWORDS - bytes) / stride + 1);
    return Operand.of(
        (vector ? VGPRS : SGPRS).plusBytes(offset), new RegClass(vector, bytes, !vector));
  }

  private static byte[] after(Instruction copy, byte[] before) {
    byte[] after = before.clone();
    for (int i = 0; i < copy.operands().size(); i++) {
      Operand from = copy.operand(i);
      for (int at = 0; at < from.bytes(); at++) {
        after[copy.result(i).register().address() + at] =
            from.isConstant()
                ? (byte) (from.bits() >> (8 * at))
                : before[from.register().address() + at];
      }
    }
    return after;
  }

  /** Writes a register to the address in s[2:3], and steps that on. */
  private static String store(Register register) {
    return """
        v[0:1] = p_parallel_copy s[2:3]
        v2 = v_mov_b32 %s
        flat_store_dword v[0:1], off, v2
        s2, scc = s_add_u32 s2, 4
        """
        .formatted(register);
  }
}
