package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Quoted;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays out a lowered kernel, and gives its bytes or its assembly text. */
public final class Assembler {
  /** An instruction as it is encoded. The first add after {@code s_getpc_b64} has its symbol. */
  private record Line(Block block, Instruction instruction, int offset) {}

  /**
   * An instruction for a reader. A branch names the offset of its target, and a table's distance is
   * left at zero.
   */
  public record Listed(byte[] bytes, String text, @Nullable String source) {}

  private final Kernel kernel;
  private final List<Line> lines = new ArrayList<>();
  private final int[] blockOffsets;
  private final int size;

  /**
   * Lays the kernel out, and leaves it unchanged.
   *
   * @throws IllegalArgumentException if an instruction cannot be encoded or a branch is too far
   */
  public Assembler(Kernel kernel) {
    this.kernel = kernel;
    blockOffsets = new int[kernel.blocks().size()];
    int offset = 0;
    for (Block block : kernel.blocks()) {
      blockOffsets[block.index()] = offset;
      for (Instruction instruction : withAddressesPrepared(block.instructions())) {
        lines.add(new Line(block, instruction, offset));
        offset += Encoder.encode(instruction, kernel.chip()).length;
      }
    }
    size = offset;
    lines.forEach(this::aim);
  }

  /** Whether the instruction at an index is followed by the two adds that a symbol needs. */
  public static boolean startsAddress(List<Instruction> code, int index) {
    return index + 2 < code.size()
        && code.get(index).opcode() == Sop1.S_GETPC_B64
        && code.get(index + 1).opcode() == Sop2.S_ADD_U32
        && code.get(index + 2).opcode() == Sop2.S_ADDC_U32;
  }

  public int size() {
    return size;
  }

  /**
   * The code.
   *
   * @param tables for each symbol, its address less that of the code. Tables lie before the code.
   */
  public byte[] bytes(Map<String, Integer> tables) {
    ByteBuffer code = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    for (Line line : lines) {
      code.put(Encoder.encode(line.instruction(), kernel.chip()));
      String symbol = line.instruction().symbol();
      if (symbol != null) {
        Integer table = tables.get(symbol);
        if (table == null || table >= 0) {
          throw new IllegalArgumentException(
              kernel.name() + " refers to " + symbol + ", which is no table before it");
        }
        code.putInt(line.offset() + 4, table - line.offset());
      }
    }
    return code.array();
  }

  /**
   * The lines of assembly, with the Java source lines as comments.
   *
   * @param labels what the labels of its blocks start with
   */
  public String text(String labels) {
    StringBuilder text = new StringBuilder();
    int labelled = 0;
    String source = null;
    for (Line line : lines) {
      for (; labelled <= line.block().index(); labelled++) {
        text.append(labels).append(labelled).append(":\n");
      }
      text.append('\t').append(text(line.instruction(), labels));
      String here = line.instruction().source();
      if (here != null && !here.equals(source)) {
        text.append(" ; ").append(here.replaceAll("\\p{Cntrl}", "?"));
        source = here;
      }
      text.append('\n');
    }
    return text.toString();
  }

  /** The instructions, in order. */
  public List<Listed> listing() {
    List<Listed> listing = new ArrayList<>();
    for (Line line : lines) {
      Instruction instruction = line.instruction();
      Block target = instruction.target();
      String text;
      if (target != null) {
        text =
            instruction.opcode().mnemonic()
                + " 0x"
                + Integer.toHexString(blockOffsets[target.index()]);
      } else if (instruction.symbol() != null) {
        text = text(instruction, "");
      } else {
        text = LlvmText.of(instruction, kernel.chip());
      }
      listing.add(
          new Listed(Encoder.encode(instruction, kernel.chip()), text, instruction.source()));
    }
    return listing;
  }

  private String text(Instruction instruction, String labels) {
    Block target = instruction.target();
    String symbol = instruction.symbol();
    String plain = LlvmText.of(instruction, kernel.chip());
    if (target != null) {
      return instruction.opcode().mnemonic() + " " + labels + target.index();
    }
    if (symbol != null) {
      return plain.substring(0, plain.lastIndexOf(' ') + 1)
          + Quoted.unlessPlain(symbol)
          + "@rel32@lo+4";
    }
    if (LlvmText.isExact(instruction)) {
      return plain;
    }
    byte[] bytes = Encoder.encode(instruction, kernel.chip());
    return ".byte " + HexFormat.ofDelimiter(", ").withPrefix("0x").formatHex(bytes) + " ; " + plain;
  }

  private void aim(Line line) {
    Block target = line.instruction().target();
    if (target != null) {
      int dwords = (blockOffsets[target.index()] - line.offset() - 4) / 4;
      if (dwords != (short) dwords) {
        throw new IllegalArgumentException(
            kernel.name()
                + " is too large: a branch reaches 128 KB, and its code has "
                + size / 1024
                + " KB");
      }
      line.instruction().set(Modifier.IMM, dwords);
    }
  }

  /** Copies the code. A table's distance is negative, so only its low half needs a literal. */
  private static List<Instruction> withAddressesPrepared(List<Instruction> original) {
    List<Instruction> code = new ArrayList<>();
    original.forEach(instruction -> code.add(instruction.copy()));
    for (int i = 0; i < original.size(); i++) {
      String symbol = original.get(i).symbol();
      if (symbol != null) {
        if (!startsAddress(code, i)) {
          throw new IllegalArgumentException(original.get(i) + " does not start a table's address");
        }
        code.set(
            i,
            Instruction.of(Sop1.S_GETPC_B64, code.get(i).result(0)).source(code.get(i).source()));
        code.get(i + 1).symbol(symbol).operands().set(1, Operand.literal(0, 4));
        code.get(i + 2).operands().set(1, Operand.constant(-1));
      }
    }
    return code;
  }
}
