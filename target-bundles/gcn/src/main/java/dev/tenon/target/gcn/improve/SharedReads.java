package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Ds;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes one read of shared memory out of several that differ only in their offsets. */
final class SharedReads {
  private static final int WIDEST = 16;

  /** Each of the two offsets of {@code ds_read2} has eight bits, and counts elements. */
  private static final int REACH = 256;

  private static final int STRIDE = 64;

  private record Kin(Opcode opcode, Operand address) {}

  private final Kernel kernel;
  private final Definitions definitions;

  /** What takes the place of each read that has been merged. */
  private final Map<Instruction, List<Instruction>> changes = new HashMap<>();

  private SharedReads(Kernel kernel) {
    this.kernel = kernel;
    this.definitions = new Definitions(kernel);
  }

  static void merge(Kernel kernel) {
    SharedReads reads = new SharedReads(kernel);
    kernel.blocks().forEach(reads::visit);
  }

  private void visit(Block block) {
    List<Instruction> all = List.copyOf(block.instructions());
    Map<Kin, List<Instruction>> run = new LinkedHashMap<>();
    for (Instruction at : all) {
      if (at.opcode() == Ds.DS_READ_B32 || at.opcode() == Ds.DS_READ_B64) {
        run.computeIfAbsent(new Kin(at.opcode(), at.operand(0)), _ -> new ArrayList<>()).add(at);
      } else if (endsRun(at)) {
        run.values().forEach(this::mergeAll);
        run.clear();
      }
    }
    block.instructions().clear();
    all.forEach(at -> block.instructions().addAll(changes.getOrDefault(at, List.of(at))));
  }

  /** A read moves up past no write, and past no check. */
  private static boolean endsRun(Instruction at) {
    return (at.format() == Format.DS && !at.opcode().has(Trait.LOAD))
        || at.opcode() == Sopp.S_BARRIER
        || at.opcode() == Pseudo.P_LOGICAL_END
        || at.results().contains(Operand.EXEC);
  }

  private void mergeAll(List<Instruction> reads) {
    List<Instruction> sorted =
        reads.stream().sorted(Comparator.comparingInt(SharedReads::offset)).toList();
    int bytes = sorted.getFirst().result(0).bytes();
    for (int i = 0; i + 1 < sorted.size(); ) {
      List<Instruction> parts = sorted.subList(i, Math.min(sorted.size(), i + WIDEST / bytes));
      List<Instruction> merged;
      if (fillWidest(parts, bytes)) {
        merged =
            List.of(
                read(Ds.DS_READ_B128, parts.getFirst().operand(0), parts)
                    .set(Modifier.OFFSET, offset(parts.getFirst())));
      } else {
        parts = sorted.subList(i, i + 2);
        merged = pair(parts, bytes);
      }
      if (!merged.isEmpty()) {
        List<Instruction> code = new ArrayList<>(merged);
        code.add(
            new Instruction(
                Pseudo.P_SPLIT_VECTOR,
                parts.stream().map(part -> part.result(0)).toList(),
                merged.getLast().results()));
        parts.forEach(part -> changes.put(part, List.of()));
        changes.put(reads.stream().filter(parts::contains).findFirst().orElseThrow(), code);
      }
      i += merged.isEmpty() ? 1 : parts.size();
    }
  }

  private boolean fillWidest(List<Instruction> parts, int bytes) {
    int first = offset(parts.getFirst());
    return parts.size() * bytes == WIDEST
        && first % WIDEST == 0
        && lowZeros(parts.getFirst().operand(0)) >= Integer.numberOfTrailingZeros(WIDEST)
        && IntStream.range(0, parts.size())
            .allMatch(i -> offset(parts.get(i)) == first + i * bytes);
  }

  /** How many of a value's low bits are known to be zero. */
  private int lowZeros(Operand value) {
    if (value.isConstant()) {
      return Integer.numberOfTrailingZeros((int) value.bits());
    }
    Instruction at = definitions.of(value);
    if (at == null || at.form() != Form.NATIVE) {
      return 0;
    }
    if (at.opcode() == Vop2.V_LSHLREV_B32 && at.operand(0).isConstant()) {
      return (int) at.operand(0).bits() + lowZeros(at.operand(1));
    }
    boolean hasMask = at.opcode() == Vop2.V_AND_B32 || at.opcode() == Vop1.V_MOV_B32;
    return hasMask && at.operands().getLast().isConstant() ? lowZeros(at.operands().getLast()) : 0;
  }

  /** The read of both, after a sum for its address if their offsets need one; or nothing. */
  private List<Instruction> pair(List<Instruction> parts, int bytes) {
    Operand address = parts.getFirst().operand(0);
    int first = offset(parts.getFirst()) / bytes;
    int second = offset(parts.getLast()) / bytes;
    if (second >= REACH && first % STRIDE == 0 && second % STRIDE == 0) {
      Ds opcode = bytes == Integer.BYTES ? Ds.DS_READ2ST64_B32 : Ds.DS_READ2ST64_B64;
      return List.of(
          read(opcode, address, parts)
              .set(Modifier.OFFSET, first / STRIDE)
              .set(Modifier.OFFSET1, second / STRIDE));
    }
    int skipped = first / REACH * REACH;
    if (second - skipped >= REACH) {
      return List.of();
    }
    List<Instruction> code = new ArrayList<>();
    if (skipped > 0) {
      Operand sum = Operand.of(kernel.newTemp(RegClass.V1));
      code.add(Instruction.of(Vop2.V_ADD_U32, sum, address, Operand.constant(skipped * bytes)));
      address = sum;
    }
    Ds opcode = bytes == Integer.BYTES ? Ds.DS_READ2_B32 : Ds.DS_READ2_B64;
    code.add(
        read(opcode, address, parts)
            .set(Modifier.OFFSET, first - skipped)
            .set(Modifier.OFFSET1, second - skipped));
    return code;
  }

  private Instruction read(Ds opcode, Operand address, List<Instruction> parts) {
    RegClass whole = RegClass.vector(parts.size() * parts.getFirst().result(0).dwords());
    return Instruction.of(opcode, Operand.of(kernel.newTemp(whole)), address)
        .source(parts.getFirst().source());
  }

  private static int offset(Instruction read) {
    return read.get(Modifier.OFFSET);
  }
}
