package dev.tenon.target.gcn.select;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vop1;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Appends machine instructions to the current block, and builds and splits pairs of dwords. */
final class Emitter {
  static final Operand ZERO = Operand.constant(0);

  private final Kernel kernel;
  private final Map<Operand, List<Operand>> built = new HashMap<>();
  private Block block;
  private @Nullable String source;

  Emitter(Kernel kernel) {
    this.kernel = kernel;
    this.block = kernel.newBlock();
  }

  Kernel kernel() {
    return kernel;
  }

  boolean has(Opcode opcode) {
    return opcode.existsOn(kernel.chip());
  }

  boolean has(Feature feature) {
    return kernel.chip().has(feature);
  }

  Block block() {
    return block;
  }

  void moveTo(Block other) {
    block = other;
  }

  /** Gives a Java source line to what is added from now on. */
  void locate(@Nullable String line) {
    source = line;
  }

  Operand temp(RegClass regClass) {
    return Operand.of(kernel.newTemp(regClass));
  }

  Instruction add(Opcode opcode, List<Operand> results, Operand... operands) {
    return block.add(new Instruction(opcode, results, List.of(operands)).source(source));
  }

  /** Adds a hardware instruction with new results. Nothing is to read its scc. */
  Instruction instruction(Opcode opcode, Operand... operands) {
    List<Operand> results = new ArrayList<>();
    for (Slot slot : opcode.results()) {
      boolean isVector = opcode.format().isVector() && !opcode.has(Trait.READS_LANE);
      results.add(
          switch (slot.role()) {
            case SCC -> Operand.SCC;
            case MASK -> temp(RegClass.LANE_MASK);
            default ->
                temp(
                    isVector
                        ? RegClass.vector(slot.type().dwords())
                        : RegClass.scalar(slot.type().dwords()));
          });
    }
    return add(opcode, results, operands);
  }

  /** The same, and gives the first result. */
  Operand op(Opcode opcode, Operand... operands) {
    return instruction(opcode, operands).result(0);
  }

  /** The same for a float op, with a bit for each source to negate, after taking its magnitude. */
  Operand op(Opcode opcode, int negated, int absolute, Operand... operands) {
    return instruction(opcode, operands)
        .set(Modifier.NEG, negated)
        .set(Modifier.ABS, absolute)
        .result(0);
  }

  /** Adds a scalar instruction whose scc the next one reads. That is the last of the results. */
  List<Operand> flagged(Opcode opcode, Operand... operands) {
    List<Operand> results = instruction(opcode, operands).results();
    results.set(results.size() - 1, temp(RegClass.S1).at(Register.SCC));
    return results;
  }

  static boolean anyVector(Operand... operands) {
    return Stream.of(operands).anyMatch(Operand::isVgpr);
  }

  static boolean is(Operand operand, long constant) {
    return operand.isConstant() && operand.bits() == constant;
  }

  /** The value in VGPRs. */
  Operand vector(Operand value) {
    if (value.isVgpr()) {
      return value;
    }
    return value.dwords() == 1 ? op(Vop1.V_MOV_B32, value) : join(true, low(value), high(value));
  }

  /** The value in new VGPRs, which only the running lanes write, here and nowhere else. */
  Operand copy(Operand value) {
    Operand copy = temp(RegClass.vector(value.dwords()));
    if (value.isConstant() && value.dwords() > 1) {
      add(Pseudo.P_CREATE_VECTOR, List.of(copy), copy(low(value)), copy(high(value)));
    } else {
      add(Pseudo.P_PARALLEL_COPY, List.of(copy), value);
    }
    return copy;
  }

  /** The value with no part in an SGPR, which later iterations would change under a lane. */
  Operand perLane(Operand value) {
    if (built.containsKey(value)) {
      return pair(perLane(low(value)), perLane(high(value)));
    }
    return value.isSgpr() ? copy(value) : value;
  }

  /** A value that the lanes agree on, in SGPRs or as a constant. */
  Operand uniform(Operand value) {
    return value.isVgpr()
        ? add(Pseudo.P_AS_UNIFORM, List.of(temp(RegClass.scalar(value.dwords()))), value).result(0)
        : value;
  }

  /** Two dwords as one value. If only its halves are used, it turns out to be dead code. */
  Operand pair(Operand low, Operand high) {
    if (low.isConstant() && high.isConstant()) {
      return Operand.constant(
          high.bits() << Integer.SIZE | Integer.toUnsignedLong((int) low.bits()), Long.BYTES);
    }
    Operand pair = join(anyVector(low, high), low, high);
    built.put(pair, List.of(low, high));
    return pair;
  }

  /** Dwords in neighbouring registers, the lowest first. */
  Operand join(boolean vector, Operand... dwords) {
    Operand whole = temp(vector ? RegClass.vector(dwords.length) : RegClass.scalar(dwords.length));
    add(Pseudo.P_CREATE_VECTOR, List.of(whole), dwords);
    return whole;
  }

  Operand low(Operand pair) {
    return halves(pair).getFirst();
  }

  Operand high(Operand pair) {
    return halves(pair).getLast();
  }

  /** Whether the upper half of a pair is known. */
  boolean hasConstantHigh(Operand pair) {
    return pair.isConstant() || (built.containsKey(pair) && high(pair).isConstant());
  }

  /** A value is split wherever a half is needed, and numbering leaves the first of these. */
  private List<Operand> halves(Operand pair) {
    if (pair.isConstant()) {
      return List.of(
          Operand.constant((int) pair.bits()),
          Operand.constant((int) (pair.bits() >> Integer.SIZE)));
    }
    List<Operand> known = built.get(pair);
    if (known != null) {
      return known;
    }
    RegClass half = pair.isVgpr() ? RegClass.V1 : RegClass.S1;
    return add(Pseudo.P_SPLIT_VECTOR, List.of(temp(half), temp(half)), pair).results();
  }
}
