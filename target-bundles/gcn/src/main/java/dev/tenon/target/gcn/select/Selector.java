package dev.tenon.target.gcn.select;

import dev.tenon.ir.Block;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcn.structure.Spaces;
import dev.tenon.target.gcn.structure.Structure;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Resources;
import dev.tenon.target.gcnisa.op.Ds;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Vop3;
import java.util.List;
import java.util.Objects;

/** One walk over a function in the wave's order, which hands each instruction to its family. */
public final class Selector {
  private final Structure structure;
  private final Emitter code;
  private final Values values;
  private final Words words;
  private final Tests tests;
  private final Conversions conversions;
  private final IntegerRules integers;
  private final FloatRules floats;
  private final MemoryRules memory;
  private final FlowRules flow;
  private final Arguments arguments;
  private final Operand groupId;
  private final Operand localId;

  private Selector(Structure structure, Chip chip) {
    this.structure = structure;
    code = new Emitter(new Kernel(structure.function().name(), chip));
    values = new Values(structure.function(), code);
    words = new Words(code);
    Longs longs = new Longs(code, words);
    tests = new Tests(code);
    conversions = new Conversions(code, words, tests);
    integers =
        new IntegerRules(
            code, values, words, longs, new Quotients(code, words, longs, tests, conversions));
    floats = new FloatRules(code, values, words, tests);
    memory = new MemoryRules(code, values, new Addresses(code, values, words, longs), structure);
    flow = new FlowRules(code, values, tests, structure);
    arguments = new Arguments(structure.function(), code, words);
    groupId = code.temp(RegClass.S1);
    localId = code.temp(RegClass.V1);
  }

  /** Whether there is a rule for an op about which a target has a say. */
  public static boolean supports(Op op, Kind kind) {
    return switch (op) {
      case DIV, REM, FREM -> false;
      case MUL_HIGH, UMUL_HIGH, ABS, MIN, MAX -> kind == Kind.I32;
      default -> kind.isInteger() || kind.isFloat();
    };
  }

  /** Machine IR with dead code in it, and with operands that the chip may not take. */
  public static Kernel select(Structure structure, Chip chip, int groupSize) {
    return new Selector(structure, chip).run(groupSize);
  }

  private Kernel run(int groupSize) {
    Spaces spaces = structure.spaces();
    Operand argumentAddress = code.temp(RegClass.S2);
    code.add(Pseudo.P_START, List.of(argumentAddress, groupId, localId));
    if (spaces.sharedBytes() > 0 && code.has(Feature.LDS_LIMIT_IN_M0)) {
      code.add(Sop1.S_MOV_B32, List.of(Operand.M0), Operand.constant(-1));
    }
    for (Block block : structure.order().blocks()) {
      flow.begin(block);
      if (block == structure.function().entry()) {
        arguments.load(argumentAddress);
        values.define(block.parameter(0), index(groupSize));
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Position position = at.position();
        code.locate(position == null ? null : position.method().sourceLine(position.bci()));
        if (!at.op().isTerminator() && at.kind() != Kind.I1) {
          values.define(at, select(at));
        }
      }
      flow.end(block);
    }
    code.kernel().renumber();
    return code.kernel()
        .resources(Resources.NONE.withLds(spaces.sharedBytes()).withScratch(spaces.privateBytes()));
  }

  private Operand index(int groupSize) {
    if (Integer.bitCount(groupSize) == 1 && code.has(Vop3.V_LSHL_ADD_U32)) {
      return code.op(
          Vop3.V_LSHL_ADD_U32,
          groupId,
          Operand.constant(Integer.numberOfTrailingZeros(groupSize)),
          localId);
    }
    return words.add(words.multiply(groupId, Operand.constant(groupSize)), localId);
  }

  /** Gives the result, which is absent if there is none. */
  private Operand select(Instruction at) {
    return switch (at.op()) {
      case LOAD -> arguments.isLoad(at) ? arguments.valueOf(at) : memory.load(at);
      case STORE -> {
        memory.store(at);
        yield Operand.OFF;
      }
      case FENCE, SPIN_WAIT ->
          throw structure
              .function()
              .compilation()
              .refusal(at, "a kernel can wait for others and order its memory only by Gpu.barrier");
      case EXTENSION -> own(at, Objects.requireNonNull(GcnOp.of(at)));
      case FRAME_ADDRESS -> Operand.constant(structure.spaces().address(at), Long.BYTES);
      case ADDRESS_OF -> table(Objects.requireNonNull(((Constant) at.operand(0)).object()));
      case SELECT ->
          tests.choose(
              values.truth(at.operand(0)), values.of(at.operand(1)), values.of(at.operand(2)));
      case FROM_BOOL -> tests.count(values.truth(at.operand(0)));
      case BITCAST -> values.of(at.operand(0));
      case TO_FLOAT, TO_INT, FCONVERT -> conversion(at.operand(0), at.kind());
      default ->
          switch (at.operand(0).kind()) {
            case I32 -> integers.ofInts(at);
            case I64 -> integers.ofLongs(at);
            default -> floats.select(at);
          };
    };
  }

  /** A double has over twice a float's digits, so a root that is rounded to both is the float's. */
  private Operand conversion(Value value, Kind to) {
    if (to == Kind.F32 && value.is(Op.SQRT) && Values.without(Op.SQRT, value).is(Op.FCONVERT)) {
      return floats.root(Values.without(Op.FCONVERT, Values.without(Op.SQRT, value)));
    }
    return value.kind() == Kind.I64 && Values.fits(value, Integer.SIZE)
        ? conversions.convert(Kind.I32, to, code.low(values.of(value)))
        : conversions.convert(value.kind(), to, values.of(value));
  }

  private Operand table(HeapObject constant) {
    return code.add(Pseudo.P_CONSTANT_ADDRESS, List.of(code.temp(RegClass.S2), Operand.SCC))
        .symbol(constant.name())
        .result(0);
  }

  private Operand own(Instruction at, GcnOp op) {
    return switch (op) {
      case GROUP_ID -> groupId;
      case LOCAL_ID -> localId;
      case SHARED -> Operand.constant(structure.spaces().address(at), Long.BYTES);
      case BARRIER -> {
        code.instruction(Sopp.S_BARRIER);
        yield Operand.OFF;
      }
      case READ_LANE -> readLane(at);
      case BALLOT -> ballot(at.operand(0));
      case EXPONENT -> floats.exponent(at);
      case SCALE -> floats.scale(at);
      case PER_LANE -> {
        Operand value = values.of(at.operand(0));
        yield structure.divergence().isDivergent(at) ? code.perLane(value) : value;
      }
      default -> memory.atomic(at, op);
    };
  }

  private Operand ballot(Value vote) {
    return tests.mask(
        vote.is(Op.FROM_BOOL)
            ? values.truth(Values.without(Op.FROM_BOOL, vote))
            : new Truth.Comparison(Condition.NE, Kind.I32, values.of(vote), Emitter.ZERO));
  }

  /** Both instructions take the lane modulo the size of a wave. */
  private Operand readLane(Instruction at) {
    Operand value = values.of(at.operand(0));
    Operand lane = values.of(at.operand(1));
    if (!value.isVgpr()) {
      return value;
    }
    if (lane.isVgpr()) {
      return code.op(Ds.DS_BPERMUTE_B32, words.shift(Op.SHL, lane, 2), value);
    }
    return code.op(
        Vop3.V_READLANE_B32,
        value,
        lane.isConstant() ? Operand.constant((int) lane.bits() & (Chip.LANES - 1)) : lane);
  }

  static IllegalStateException noRule(Instruction at) {
    return new IllegalStateException("gcn cannot select " + at.op().mnemonic());
  }
}
