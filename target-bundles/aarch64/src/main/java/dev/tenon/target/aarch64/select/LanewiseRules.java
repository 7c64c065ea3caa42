package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.VECTOR_SCRATCH;
import static dev.tenon.target.aarch64.select.Vectors.binary;
import static dev.tenon.target.aarch64.select.Vectors.laneOf;
import static dev.tenon.target.aarch64.select.Vectors.shapeOf;
import static dev.tenon.target.aarch64.select.Vectors.update;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.NeonAssembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Arithmetic on each lane. A sum takes in a product, and many ops take in extensions. */
final class LanewiseRules {
  /** Seven instructions, of which two are products that take twice as long. */
  private static final int PRODUCT_OF_LONGS = 9;

  private LanewiseRules() {}

  static boolean has(Lanewise op, Kind kind) {
    Neon direct = direct(op, kind);
    return switch (op) {
      case AND, OR, XOR, AND_NOT, MUL, SHL, SHR, USHR -> true;
      case BIT_COUNT, REVERSE_BITS, REVERSE_BYTES -> true;
      case MUL_HIGH -> Neon.SMULL.takes(laneOf(kind));
      case TRAILING_ZEROS -> Neon.CLZ.takes(laneOf(kind));
      default -> direct != null && direct.takes(laneOf(kind));
    };
  }

  /** Of all ops, only a product of longs takes more than a few instructions. */
  static int price(Instruction op) {
    boolean ofLongs =
        op.attribute() == Lanewise.MUL
            && op.op() == Op.LANEWISE
            && op.kind().lane() == Storage.LONG;
    return ofLongs && !isOfNarrowLanes(op) ? PRODUCT_OF_LONGS : 1;
  }

  /** The instruction that is the op, on lanes of some width; null if there is none. */
  private static @Nullable Neon direct(Lanewise op, Kind kind) {
    boolean floats = kind.hasFloatLanes();
    return switch (op) {
      case NEG -> floats ? Neon.FNEG : Neon.NEG;
      case ABS -> floats ? Neon.FABS : Neon.ABS;
      case ADD -> floats ? Neon.FADD : Neon.ADD;
      case SUB -> floats ? Neon.FSUB : Neon.SUB;
      case MUL -> floats ? Neon.FMUL : Neon.MUL;
      case MIN -> floats ? Neon.FMIN : Neon.SMIN;
      case MAX -> floats ? Neon.FMAX : Neon.SMAX;
      case DIV -> floats ? Neon.FDIV : null;
      case SQRT -> Neon.FSQRT;
      case FLOOR -> Neon.FRINTM;
      case CEIL -> Neon.FRINTP;
      case RINT -> Neon.FRINTN;
      case FMA -> Neon.FMLA;
      case LEADING_ZEROS -> Neon.CLZ;
      case UAVERAGE -> Neon.URHADD;
      case UMIN -> Neon.UMIN;
      case UMAX -> Neon.UMAX;
      case SATURATING_ADD -> Neon.SQADD;
      case SATURATING_SUB -> Neon.SQSUB;
      case SATURATING_UADD -> Neon.UQADD;
      case SATURATING_USUB -> Neon.UQSUB;
      default -> null;
    };
  }

  static void select(Draft draft, Instruction root) {
    Lanewise op = root.attribute(Lanewise.class);
    switch (op) {
      case AND, OR, XOR, AND_NOT -> logic(draft, root, op);
      case SHL, SHR, USHR -> ShiftRules.byEachLane(draft, root);
      case BIT_COUNT, REVERSE_BITS, REVERSE_BYTES, TRAILING_ZEROS -> bits(draft, root, op);
      case MUL_HIGH -> highProducts(draft, root);
      case FMA ->
          update(
              draft, Neon.FMLA, shapeOf(root), root.operand(2), root.operand(0), root.operand(1));
      default -> {
        if (root.kind().hasFloatLanes() || !fuses(draft, root, op)) {
          plain(draft, root, direct(op, root.kind()));
        }
      }
    }
  }

  private static void plain(Draft draft, Instruction root, @Nullable Neon op) {
    if (op == null) {
      throw Selector.unsupported(root);
    } else if (root.operandCount() == 1) {
      new Chain().then(op, shapeOf(root)).define(draft, root.operand(0));
    } else if (op == Neon.MUL && laneOf(root.kind()) == Size.DOUBLE) {
      productOfLongs(draft, root);
    } else {
      binary(draft, op, shapeOf(root), root.operand(0), root.operand(1));
    }
  }

  /** Selects an op on integers together with an operand, if there is an instruction for both. */
  private static boolean fuses(Draft draft, Instruction root, Lanewise op) {
    if (op == Lanewise.ABS) {
      Instruction difference = draft.near(root.operand(0), Op.LANEWISE);
      return difference != null
          && difference.attribute() == Lanewise.SUB
          && widening(draft, difference, Neon.SABDL, Neon.UABDL, null);
    }
    Instruction maximum = Lanes.maximumOfDistances(root);
    if (maximum != null) {
      Neon distance = maximum.attribute() == Lanewise.MAX ? Neon.SABD : Neon.UABD;
      binary(draft, distance, shapeOf(root), maximum.operand(0), maximum.operand(1));
      return true;
    }
    boolean widens =
        switch (op) {
          case ADD -> widening(draft, root, Neon.SADDL, Neon.UADDL, null);
          case SUB -> widening(draft, root, Neon.SSUBL, Neon.USUBL, null);
          case MUL -> widening(draft, root, Neon.SMULL, Neon.UMULL, null);
          default -> false;
        };
    if (widens) {
      return true;
    }
    int sides = op == Lanewise.ADD ? 2 : op == Lanewise.SUB ? 1 : 0;
    for (int side = 0; side < sides; side++) {
      Value base = root.operand(side);
      Value term = root.operand(1 - side);
      Instruction product = draft.near(term, Op.LANEWISE);
      if (product != null && product.attribute() == Lanewise.MUL) {
        if (op == Lanewise.ADD && widening(draft, product, Neon.SMLAL, Neon.UMLAL, base)) {
          return true;
        }
        Neon fused = op == Lanewise.ADD ? Neon.MLA : Neon.MLS;
        if (fused.takes(laneOf(root.kind())) && !isOfNarrowLanes(product)) {
          update(draft, fused, shapeOf(root), base, product.operand(0), product.operand(1));
          return true;
        }
      }
      Instruction pairs = op == Lanewise.ADD ? draft.near(term, Op.SUM_LANES) : null;
      if (pairs != null) {
        addPairs(draft, base, pairs);
        return true;
      }
      Widening widened = op == Lanewise.ADD ? Widening.of(term) : null;
      if (widened != null) {
        boolean upper = Widening.isUpperHalf(widened.narrow());
        Neon sum = widened.signed() ? Neon.SADDW : Neon.UADDW;
        binary(draft, sum, widened.shape(upper), base, widened.source(upper));
        return true;
      }
    }
    return false;
  }

  static void sumPairs(Draft draft, Instruction sum) {
    Neon op = sum.attribute() == LaneConversion.CAST ? Neon.SADDLP : Neon.UADDLP;
    new Chain().then(op, shapeOf(sum.operand(0))).define(draft, sum.operand(0));
  }

  private static void addPairs(Draft draft, Value base, Instruction sum) {
    Neon op = sum.attribute() == LaneConversion.CAST ? Neon.SADALP : Neon.UADALP;
    Arrangement shape = shapeOf(sum.operand(0));
    Slot result = draft.read(base);
    Slot narrow = draft.read(sum.operand(0));
    draft.defReusing(result);
    draft.writes(out -> out.neon().unary(op, shape, result.register(), narrow.register()));
  }

  /** Whether both operands are extended to twice their width, and alike. */
  private static boolean isOfNarrowLanes(Instruction binary) {
    Widening left = Widening.of(binary.operand(0));
    Widening right = Widening.of(binary.operand(1));
    return left != null && right != null && left.signed() == right.signed();
  }

  /**
   * Selects an instruction on the narrow lanes of an op's operands, if it has such.
   *
   * @param base what the instruction adds its result to; null if it adds to nothing
   */
  private static boolean widening(
      Draft draft, Instruction binary, Neon signed, Neon unsigned, @Nullable Value base) {
    if (!isOfNarrowLanes(binary)) {
      return false;
    }
    Widening left = Objects.requireNonNull(Widening.of(binary.operand(0)));
    Widening right = Objects.requireNonNull(Widening.of(binary.operand(1)));
    boolean upper = Widening.isUpperHalf(left.narrow()) && Widening.isUpperHalf(right.narrow());
    Neon op = left.signed() ? signed : unsigned;
    if (base == null) {
      binary(draft, op, left.shape(upper), left.source(upper), right.source(upper));
    } else {
      update(draft, op, left.shape(upper), base, left.source(upper), right.source(upper));
    }
    return true;
  }

  /** The sum of the two mixed products of halves, shifted up, plus that of the lower halves. */
  private static void productOfLongs(Draft draft, Instruction root) {
    Arrangement words = new Arrangement(Size.WORD, true);
    Arrangement lower = new Arrangement(Size.WORD, false);
    Slot left = draft.read(root.operand(0));
    Slot right = draft.read(root.operand(1));
    Slot narrowed = draft.vectorTemp();
    Slot result = draft.defEarly();
    draft.writes(
        out -> {
          NeonAssembler asm = out.neon();
          Register to = result.register();
          asm.unary(Neon.REV64, words, to, right.register());
          asm.binary(Neon.MUL, words, to, to, left.register());
          asm.unary(Neon.UADDLP, words, to, to);
          asm.shift(Neon.SHL, words.with(Size.DOUBLE), to, to, Integer.SIZE);
          asm.unary(Neon.XTN, lower, narrowed.register(), left.register());
          asm.unary(Neon.XTN, lower, VECTOR_SCRATCH, right.register());
          asm.binary(Neon.UMLAL, lower, to, narrowed.register(), VECTOR_SCRATCH);
        });
  }

  /** The odd lanes of the whole products. */
  private static void highProducts(Draft draft, Instruction root) {
    Arrangement lower = new Arrangement(laneOf(root.kind()), false);
    Arrangement whole = new Arrangement(laneOf(root.kind()), true);
    Slot left = draft.read(root.operand(0));
    Slot right = draft.read(root.operand(1));
    Slot result = draft.def();
    draft.writes(
        out -> {
          NeonAssembler asm = out.neon();
          asm.binary(Neon.SMULL, lower, VECTOR_SCRATCH, left.register(), right.register());
          asm.binary(Neon.SMULL, whole, result.register(), left.register(), right.register());
          asm.binary(Neon.UZP2, whole, result.register(), VECTOR_SCRATCH, result.register());
        });
  }

  private static void logic(Draft draft, Instruction root, Lanewise op) {
    Arrangement bytes = Arrangement.of(Size.BYTE, Vectors.bytesOf(root));
    Value flipped = Lanes.complemented(root);
    if (flipped != null) {
      new Chain().then(Neon.NOT, bytes).define(draft, flipped);
      return;
    }
    for (int side = 0; side < 2 && (op == Lanewise.AND || op == Lanewise.OR); side++) {
      Value inverted = Lanes.complemented(root.operand(side));
      if (inverted != null) {
        Neon fused = op == Lanewise.AND ? Neon.BIC : Neon.ORN;
        binary(draft, fused, bytes, root.operand(1 - side), inverted);
        return;
      }
    }
    Neon plain =
        switch (op) {
          case AND -> Neon.AND;
          case OR -> Neon.ORR;
          case XOR -> Neon.EOR;
          default -> Neon.BIC;
        };
    binary(draft, plain, bytes, root.operand(0), root.operand(1));
  }

  /** Bits are counted and reversed within bytes, and the bytes are then summed or reversed. */
  private static void bits(Draft draft, Instruction root, Lanewise op) {
    Arrangement shape = shapeOf(root);
    Arrangement bytes = shape.with(Size.BYTE);
    Chain chain = new Chain();
    if (op == Lanewise.BIT_COUNT) {
      chain.then(Neon.CNT, bytes);
      for (int width = 1; width < shape.lane().bytes(); width *= 2) {
        chain.then(Neon.UADDLP, shape.with(Size.ofBytes(width)));
      }
    } else {
      switch (shape.lane()) {
        case HALF -> chain.then(Neon.REV16, bytes);
        case WORD -> chain.then(Neon.REV32, bytes);
        case DOUBLE -> chain.then(Neon.REV64, bytes);
        default -> {}
      }
      if (op != Lanewise.REVERSE_BYTES) {
        chain.then(Neon.RBIT, bytes);
      }
      if (op == Lanewise.TRAILING_ZEROS) {
        chain.then(Neon.CLZ, shape);
      }
    }
    chain.define(draft, root.operand(0));
  }
}
