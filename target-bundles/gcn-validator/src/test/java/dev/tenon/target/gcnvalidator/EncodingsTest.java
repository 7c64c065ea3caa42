package dev.tenon.target.gcnvalidator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.Decoded;
import dev.tenon.target.gcnisa.binary.Decoder;
import dev.tenon.target.gcnisa.binary.Encoder;
import dev.tenon.target.gcnisa.binary.LlvmText;
import dev.tenon.target.gcnisa.binary.ModifierFields;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Resources;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Opcodes;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.testkit.Tool;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random instructions of every opcode and form. LLVM must assemble the text of each one that the
 * validator passes to the bytes that Tenon's encoder gives, and the decoder must give it back.
 */
class EncodingsTest {
  private static final int ATTEMPTS = 2000;

  private final Random random = new Random(1);

  @ParameterizedTest
  @EnumSource
  void llvmAgrees(Chip chip) {
    agree(chip, 2);
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource
  void llvmAgreesOnMany(Chip chip) {
    agree(chip, 20);
  }

  private void agree(Chip chip, int samples) {
    List<Instruction> all = new ArrayList<>();
    for (Opcode opcode : Opcodes.all()) {
      for (Form form : Form.values()) {
        for (int i = 0; i < samples && exists(opcode, form, chip); i++) {
          all.add(valid(opcode, form, chip));
        }
      }
    }
    List<String> lines = all.stream().map(it -> LlvmText.of(it, chip)).toList();
    Tool.Result result =
        Tool.LLVM_MC.attempt(
            String.join("\n", lines),
            "-triple=amdgcn-amd-amdhsa",
            "-mcpu=" + chip,
            "-show-encoding");
    assertEquals("", result.error());
    List<String> encodings =
        result.output().lines().filter(line -> line.contains("encoding:")).toList();
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      byte[] bytes = Encoder.encode(all.get(i), chip);
      String ours = "[" + HexFormat.ofDelimiter(",").withPrefix("0x").formatHex(bytes) + "]";
      Decoded decoded = Decoder.decode(bytes, 0, chip);
      boolean comesBack =
          decoded instanceof Decoded.Known known
              && known.bytes() == bytes.length
              && known.instruction().toString().equals(all.get(i).toString());
      if (!encodings.get(i).endsWith(ours) || !comesBack) {
        differences.add(
            all.get(i)
                + " is "
                + ours
                + (comesBack ? ", not" + encodings.get(i) : ", decoded as " + decoded));
      }
    }
    assertEquals("", String.join("\n", differences));
  }

  /** The chips have DPP on comparisons, but LLVM does not. */
  private static boolean exists(Opcode opcode, Form form, Chip chip) {
    return opcode.format() != Format.PSEUDO
        && opcode.existsOn(chip)
        && switch (form) {
          case NATIVE -> true;
          case VOP3 -> opcode.promotable();
          case SDWA -> opcode.takesSdwa(chip);
          case DPP -> opcode.takesDpp() && opcode.format() != Format.VOPC;
        };
  }

  private Instruction valid(Opcode opcode, Form form, Chip chip) {
    Report report = new Report();
    for (int i = 0; i < ATTEMPTS; i++) {
      Instruction instruction = sample(opcode, form, chip);
      Kernel kernel =
          new Kernel("k", chip)
              .stage(Stage.ALLOCATED)
              .resources(Resources.NONE.withRegisters(Chip.VGPRS, Chip.SGPRS, true, 0));
      kernel.newBlock().add(instruction);
      report = new Report();
      Subject subject = new Subject(kernel, new Origin(false, false, Chip.VGPRS, Map.of()), report);
      Validator.check(subject, kernel.blocks().getFirst(), instruction);
      new RegisterChecks(subject).run();
      if (report.errors() == 0) {
        return instruction;
      }
    }
    throw new AssertionError("no sample passes: " + report.text());
  }

  private Instruction sample(Opcode opcode, Form form, Chip chip) {
    Instruction instruction = new Instruction(opcode, List.of(), List.of()).form(form);
    for (Slot slot : opcode.results()) {
      boolean unused = opcode.format().isVmem() && opcode.has(Trait.ATOMIC) && random.nextBoolean();
      instruction.results().add(unused ? Operand.OFF : operand(instruction, slot, chip));
    }
    for (Slot slot : opcode.operands()) {
      instruction.operands().add(operand(instruction, slot, chip));
    }
    ModifierFields fields = new ModifierFields(opcode, form, chip);
    for (Modifier modifier : Modifier.values()) {
      int bits = fields.bits(modifier);
      if (modifier == Modifier.OFFSET && bits != 0) {
        instruction.set(
            modifier,
            random.nextInt(3) == 0
                ? 0
                : random.nextInt(opcode.minOffset(chip), opcode.maxOffset(chip) + 1));
      } else if (modifier == Modifier.IMM && opcode.has(Trait.BRANCH)) {
        instruction.set(modifier, (short) random.nextInt());
      } else if (bits != 0 && modifier != Modifier.SOE && random.nextInt(3) == 0) {
        instruction.set(modifier, random.nextInt() & bits);
      }
    }
    return instruction;
  }

  private Operand operand(Instruction instruction, Slot slot, Chip chip) {
    Opcode opcode = instruction.opcode();
    int dwords = slot.type().dwords();
    boolean scalar = !opcode.format().isVector();
    boolean accumulates = opcode.mnemonic().contains("accvgpr");
    return switch (slot.role()) {
      case SCC, VCC, EXEC -> Instruction.fixed(slot.role());
      case TIED -> instruction.result(0);
      case MASK -> instruction.isVop3() || random.nextInt(4) == 0 ? sgprs(2) : Operand.VCC;
      case LITERAL -> literal(slot.type());
      case RESULT, OTHER ->
          scalar || opcode.has(Trait.READS_LANE)
              ? sgprs(dwords)
              : vgprs(dwords, accumulates && random.nextBoolean(), chip);
      case ADDRESS ->
          random.nextInt(4) == 0 ? Operand.OFF : vgprs(random.nextInt(1, 3), false, chip);
      case BASE, SCALAR_OFFSET -> random.nextInt(3) == 0 ? Operand.OFF : sgprs(dwords);
      case DATA ->
          opcode.format() == Format.BUFFER
                  && opcode.has(Trait.ATOMIC)
                  && instruction.result(0).isVgpr()
              ? Operand.of(instruction.result(0).register(), RegClass.vector(dwords))
              : vgprs(dwords, false, chip);
      case SOURCE -> {
        if (opcode == Vop1.V_SWAP_B32) {
          yield instruction.result(1);
        }
        if (opcode.mnemonic().startsWith("v_div_scale") && instruction.operands().size() == 1) {
          yield instruction.operand(0);
        }
        yield switch (random.nextInt(scalar ? 4 : 9)) {
          case 0, 1 -> sgprs(dwords);
          case 2 -> inline(slot.type());
          case 3 -> literal(slot.type());
          default -> vgprs(dwords, accumulates && random.nextBoolean(), chip);
        };
      }
    };
  }

  private Operand sgprs(int dwords) {
    if (dwords <= 2 && random.nextInt(8) == 0) {
      return Operand.of(Register.VCC, RegClass.scalar(dwords));
    }
    return Operand.sgpr(random.nextInt(Chip.SGPRS - dwords) & -Math.min(dwords, 4), dwords);
  }

  private Operand vgprs(int dwords, boolean accumulators, Chip chip) {
    RegClass regClass = RegClass.vector(dwords);
    int index = random.nextInt(Chip.VGPRS - dwords) & -regClass.alignment(chip);
    return Operand.of(
        Register.numbered(
            index + (accumulators ? Register.FIRST_ACCUMULATOR : Register.FIRST_VGPR)),
        regClass);
  }

  private Operand inline(ValueType type) {
    int code = random.nextBoolean() ? random.nextInt(128, 209) : random.nextInt(240, 249);
    long bits = Constants.inlineBits(code, type);
    return Operand.constant(Constants.isInline(bits, type) ? bits : 1, Constants.bytes(type));
  }

  private Operand literal(ValueType type) {
    return Operand.constant(
        Constants.literalBits((random.nextInt() | 0x181) & ~0x200, type), Constants.bytes(type));
  }
}
