package dev.tenon.target.aarch64.asm;

import static dev.tenon.target.aarch64.asm.Register.R1;
import static dev.tenon.target.aarch64.asm.Register.R2;
import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Register.V1;
import static dev.tenon.target.aarch64.asm.Register.ZR;
import static dev.tenon.target.aarch64.asm.Size.DOUBLE;
import static dev.tenon.target.aarch64.asm.Size.WORD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.code.MachineCode;
import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.target.aarch64.Llvm;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Writes every row of every table with all sorts of operands, and has LLVM assemble the listing.
 */
final class EncodingTest {
  private static final List<Size> WIDTHS = List.of(WORD, DOUBLE);
  private static final List<Size> SCALARS = List.of(Size.BYTE, Size.HALF, WORD, DOUBLE);
  private static final int ROUNDS = 8;

  private final Random random = new Random(1);
  private final Assembly assembly = new Assembly();
  private final Assembler asm = new Assembler(assembly.code());

  EncodingTest() {
    assembly.code().keepNotes();
  }

  private List<String> agree() {
    MachineCode code = assembly.finish(0, Map.of());
    Llvm.check(List.of(code));
    return List.copyOf(Llvm.listing(code).values());
  }

  private Register x() {
    return Register.of(random.nextInt(SP.number()));
  }

  private Register xOr(Register special) {
    return random.nextInt(4) == 0 ? special : x();
  }

  private Register v() {
    return Register.of(Register.V0.number() + random.nextInt(32));
  }

  /** Different general registers, of which none is the temporary. */
  private List<Register> distinct() {
    List<Register> all = new ArrayList<>(Register.range(Register.R0, Register.R30));
    all.remove(Assembler.TEMPORARY);
    Collections.shuffle(all, random);
    return all;
  }

  @Test
  void arithmetic() {
    for (int round = 0; round < ROUNDS; round++) {
      for (Size size : WIDTHS) {
        for (Alu op : Alu.values()) {
          alu(op, size);
        }
        for (Shift shift : Shift.values()) {
          asm.shift(shift, size, x(), x(), random.nextInt(size.bits()));
          asm.shift(shift, size, x(), x(), x());
        }
        for (BitField op : BitField.values()) {
          int position = random.nextInt(size.bits());
          asm.bitField(op, size, x(), x(), position, 1 + random.nextInt(size.bits() - position));
          asm.bitField(op, size, x(), x(), position, size.bits() - position);
        }
        for (Unary op : Unary.values()) {
          asm.unary(op, size, x(), x());
        }
        for (Binary op : Binary.values()) {
          asm.binary(op, op.bits < 0 ? DOUBLE : size, x(), x(), x());
        }
        for (Multiply op : Multiply.values()) {
          asm.multiply(op, op.bits < 0 ? DOUBLE : size, x(), x(), x(), xOr(ZR));
        }
        for (ConditionCode condition : ConditionCode.values()) {
          asm.choose(
              Choice.values()[round % Choice.values().length],
              size,
              x(),
              xOr(ZR),
              xOr(ZR),
              condition);
        }
        for (Wide op : Wide.values()) {
          asm.wide(op, size, x(), random.nextInt(1 << 16), random.nextInt(size.bytes() / 2));
        }
      }
      asm.move(DOUBLE, xOr(SP), xOr(SP));
      asm.compare(DOUBLE, SP, x());
      asm.compare(WORD, x(), random.nextInt(-4095, 4096));
    }
    agree();
  }

  private void alu(Alu op, Size size) {
    for (Shift shift : Shift.values()) {
      if (shift != Shift.ROR || !op.isSum()) {
        asm.alu(op, size, xOr(ZR), xOr(ZR), xOr(ZR), shift, random.nextInt(size.bits()));
      }
    }
    Register special = op.setsFlags() ? ZR : SP;
    asm.alu(op, size, x(), op.isSum() && size == DOUBLE ? xOr(SP) : x(), x());
    if (op.isSum()) {
      for (Extend extend : Extend.values()) {
        asm.alu(op, size, xOr(special), xOr(SP), x(), extend, random.nextInt(5));
      }
      asm.alu(op, size, xOr(special), xOr(SP), random.nextInt(-4095, 4096));
      asm.alu(op, size, xOr(special), xOr(SP), random.nextLong(-4095, 4096) << 12);
    } else if (op.takes(size, 1)) {
      asm.alu(op, size, xOr(special), xOr(ZR), 0x3FCL << random.nextInt(20));
    }
  }

  @Test
  void allLogicalImmediatesAndNoOthers() {
    for (Size size : WIDTHS) {
      Set<Long> patterns = new TreeSet<>();
      for (int element = 2; element <= size.bits(); element *= 2) {
        for (int ones = 1; ones < element; ones++) {
          long pattern = 0;
          for (int bit = 0; bit < Long.SIZE; bit++) {
            pattern |= bit % element < ones ? 1L << bit : 0;
          }
          for (int turn = 0; turn < element; turn++) {
            long turned = Long.rotateLeft(pattern, turn);
            patterns.add(size == WORD ? (int) turned : turned);
          }
        }
      }
      assertEquals(size == WORD ? 1302 : 5334, patterns.size());
      for (long pattern : patterns) {
        asm.alu(Alu.EOR, size, x(), x(), pattern);
        long near = pattern ^ 1L << random.nextInt(size.bits());
        near = size == WORD ? (int) near : near;
        assertEquals(patterns.contains(near), Alu.EOR.takes(size, near), Long.toHexString(near));
      }
    }
    agree();
  }

  @Test
  void numbersTakeAsFewInstructionsAsTheyCan() {
    asm.moveImmediate(DOUBLE, R1, -2);
    asm.moveImmediate(DOUBLE, R1, 0xFFFF_1234L);
    asm.moveImmediate(DOUBLE, R1, 0x5555_5555_5555_5555L);
    asm.moveImmediate(DOUBLE, R1, 0x7_0000_0009L);
    asm.patchableMove(WORD, R2, 0x12_0034);
    asm.patchableMove(DOUBLE, R2, 1);
    asm.patchableAddress(R2);
    assertEquals(
        List.of(
            "movn x1, #0x1",
            "movn w1, #0xedcb",
            "orr x1, xzr, #0x5555555555555555",
            "movz x1, #0x9",
            "movk x1, #0x7, lsl #32",
            "movz x2, #0x12, lsl #16",
            "movk x2, #0x34",
            "movz x2, #0x1",
            "movk x2, #0x0, lsl #16",
            "movk x2, #0x0, lsl #32"),
        agree().subList(0, 10));
  }

  @Test
  void theStackPointerStaysAlignedOnItsWayThroughALargeFrame() {
    asm.addAny(SP, SP, -0x12340);
    asm.addAny(SP, SP, 0x1234_5670);
    assertEquals(
        List.of(
            "sub sp, sp, #73728",
            "sub sp, sp, #832",
            "movz w9, #0x5670",
            "movk w9, #0x1234, lsl #16",
            "add sp, sp, x9, uxtx #0"),
        agree());
  }

  @Test
  void accesses() {
    for (int round = 0; round < ROUNDS; round++) {
      for (Size size : Size.values()) {
        List<Register> r = distinct();
        Register base = random.nextBoolean() ? SP : r.get(0);
        for (Address address : addresses(size, base)) {
          asm.load(size, v(), address);
          asm.store(size, v(), address);
          if (size != Size.QUAD) {
            asm.load(size, r.get(1), address);
            asm.store(size, random.nextBoolean() ? ZR : r.get(1), address);
          }
          for (Size extended : WIDTHS) {
            if (size.compareTo(extended) < 0) {
              asm.loadSigned(size, extended, r.get(1), address);
            }
          }
        }
        if (size.compareTo(WORD) >= 0) {
          pairs(size, base, r.get(1), r.get(2));
        }
      }
    }
    agree();
  }

  private List<Address> addresses(Size size, Register base) {
    List<Address> all = new ArrayList<>();
    int last = 4095 * size.bytes();
    for (int offset : new int[] {0, 1, -256, -257, 255, 257, last, last + size.bytes(), 1 << 26}) {
      all.add(Address.of(base, offset));
    }
    all.add(Address.preIndexed(base, random.nextInt(-256, 256)));
    all.add(Address.postIndexed(base, random.nextInt(-256, 256)));
    for (Extend extend : List.of(Extend.UXTX, Extend.UXTW, Extend.SXTW)) {
      all.add(new Address.Indexed(base, x(), extend, random.nextBoolean()));
    }
    return all;
  }

  private void pairs(Size size, Register base, Register first, Register second) {
    for (Address.Update update : Address.Update.values()) {
      Address address = new Address.Offset(base, random.nextInt(-64, 64) * size.bytes(), update);
      asm.loadPair(size, V1, Register.V30, address);
      asm.storePair(size, v(), v(), address);
      if (size != Size.QUAD) {
        asm.loadPair(size, first, second, address);
        asm.storePair(size, first, ZR, address);
      }
    }
  }

  @Test
  void orderingAndControl() {
    for (Size size : SCALARS) {
      for (Ordered op : Ordered.values()) {
        asm.ordered(op, size, x(), xOr(SP));
      }
      for (Atomic op : Atomic.values()) {
        List<Register> r = distinct();
        asm.atomic(op, size, r.get(0), r.get(1), r.get(2));
      }
    }
    for (Plain op : Plain.values()) {
      assembly.code().note(() -> op == Plain.PATCHABLE_CALL ? "bl ." : "b .");
      asm.plain(op);
    }
    asm.jump(x());
    asm.call(x());
    asm.align(64);
    agree();
  }

  /** Around the reach of a bit test, and of the others, in both directions. */
  @ParameterizedTest
  @ValueSource(ints = {0, (1 << 15) - 64, 1 << 15, (1 << 20) - 128, (1 << 20) - 64, 1 << 20})
  void labelsAreReachedFromAnyDistance(int gap) {
    Label start = assembly.code().here();
    Label end = new Label();
    references(end);
    assembly.code().note(() -> Llvm.DATA);
    for (int i = 0; i < gap; i += Integer.BYTES) {
      assembly.code().int32(0);
    }
    assembly.code().bind(end);
    references(start);
    List<String> far = agree().stream().filter(line -> line.contains(";")).toList();
    assertEquals(gap == 0, far.isEmpty());
    assertEquals(gap >= (1 << 20) - 128, far.stream().anyMatch(line -> line.startsWith("b.")));
  }

  private void references(Label label) {
    asm.jump(label);
    asm.address(x(), label);
    for (ConditionCode condition : ConditionCode.values()) {
      asm.jumpIf(condition, label);
    }
    for (Size size : WIDTHS) {
      asm.jumpIfZero(true, size, x(), label);
      asm.jumpIfZero(false, size, x(), label);
      asm.jumpIfBit(true, x(), size.bits() - 1, label);
      asm.jumpIfBit(false, x(), size.bits() - 30, label);
      asm.loadLiteral(size, x(), label);
      asm.loadLiteral(size, v(), label);
    }
    asm.loadLiteral(Size.QUAD, v(), label);
  }

  @Test
  void floats() {
    FloatAssembler floats = asm.floats();
    for (Size size : WIDTHS) {
      for (ConditionCode condition : ConditionCode.values()) {
        for (Floating op : Floating.values()) {
          floats.compute(
              op, size, v(), Stream.generate(this::v).limit(op.inputs).toArray(Register[]::new));
        }
        floats.choose(size, v(), v(), v(), condition);
        floats.compare(size, v(), v());
        floats.compareWithZero(size, v());
        floats.moveBits(size, v(), xOr(ZR));
        floats.moveBits(size, x(), v());
        floats.convert(size, v(), v());
        for (Size integer : WIDTHS) {
          floats.fromInteger(size, v(), integer, x());
          floats.toInteger(integer, x(), size, v());
        }
      }
      int immediates = 0;
      for (int top = 0; top < 1 << 17; top++) {
        long bits = size == WORD ? top << 15 : (long) top << 47;
        if (Immediates.floating(size, bits) != Immediates.NONE) {
          floats.moveImmediate(size, v(), bits);
          asm.neon().moveImmediate(v(), size == WORD ? bits << 32 | (bits & 0xFFFF_FFFFL) : bits);
          immediates++;
        }
      }
      assertEquals(256, immediates);
    }
    agree();
  }

  @Test
  void vectors() {
    NeonAssembler neon = asm.neon();
    for (int round = 0; round < ROUNDS; round++) {
      for (Size lane : SCALARS) {
        Arrangement shape = new Arrangement(lane, round % 2 == 0);
        for (Neon op : Neon.values()) {
          if (op.takes(shape)) {
            vector(op, shape);
          }
        }
        int index = random.nextInt(Register.VECTOR_BYTES / lane.bytes());
        neon.duplicate(shape.with(lane), v(), xOr(ZR));
        neon.duplicate(shape.with(lane), v(), v(), index);
        neon.insert(lane, v(), index, xOr(ZR));
        neon.insertLowest(lane, v(), index, v());
        neon.extract(lane, x(), v(), index);
        neon.window(shape.full(), v(), v(), v(), random.nextInt(shape.full() ? 16 : 8));
      }
      neon.move(v(), v());
      long number = random.nextInt(1, 255);
      for (long ones : new long[] {0x0101_0101_0101_0101L, 0x1_0001_0001_0001L, 0x1_0000_0001L}) {
        for (int shift = 0; shift < Long.SIZE / Long.bitCount(ones); shift += Byte.SIZE) {
          neon.moveImmediate(v(), (ones * number) << shift);
          neon.moveImmediate(v(), ~((ones * number) << shift));
        }
      }
      neon.moveImmediate(v(), Long.expand(number, 0x0101_0101_0101_0101L) * 0xFF);
    }
    agree();
  }

  private void vector(Neon op, Arrangement shape) {
    if (op.form().shifts()) {
      int least = op.form() == Neon.Form.RIGHT ? 1 : 0;
      asm.neon().shift(op, shape, v(), v(), least + random.nextInt(shape.lane().bits()));
    } else if (op.form().compareTo(Neon.Form.UNARY) >= 0) {
      asm.neon().unary(op, shape, v(), v());
    } else {
      asm.neon().binary(op, shape, v(), v(), v());
    }
  }

  @Test
  void whatHasNoEncodingIsRefused() {
    for (Executable wrong :
        List.<Executable>of(
            () -> asm.alu(Alu.ADD, WORD, R1, R1, 4097),
            () -> asm.alu(Alu.ADD, WORD, R1, ZR, 1),
            () -> asm.alu(Alu.AND, DOUBLE, R1, SP, R2),
            () -> asm.alu(Alu.AND, WORD, R1, R1, 5),
            () -> asm.shift(Shift.LSL, WORD, R1, R1, 32),
            () -> asm.binary(Binary.SMULH, WORD, R1, R1, R1),
            () -> asm.load(DOUBLE, R1, Address.postIndexed(R1, 8)),
            () -> asm.loadPair(DOUBLE, R1, R1, Address.of(R2, 0)),
            () -> asm.storePair(DOUBLE, R1, R2, Address.of(SP, 512)),
            () -> asm.store(DOUBLE, Assembler.TEMPORARY, Address.of(SP, 1 << 20)),
            () -> asm.atomic(Atomic.STXR, WORD, R1, R1, R2),
            () -> asm.floats().moveImmediate(WORD, V1, 0),
            () -> asm.neon().moveImmediate(V1, 0x1234),
            () -> asm.neon().binary(Neon.MUL, new Arrangement(DOUBLE, true), V1, V1, V1))) {
      assertThrows(IllegalArgumentException.class, wrong);
    }
  }
}
