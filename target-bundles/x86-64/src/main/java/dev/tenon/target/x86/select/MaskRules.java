package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.emit.Code;
import org.jspecify.annotations.Nullable;

/** Comparisons, which make masks, and the blends and tests that use them. */
final class MaskRules {
  private static final ByLane EQUAL =
      ByLane.of(
          Packed.PCMPEQB,
          Packed.PCMPEQW,
          Packed.PCMPEQD,
          Packed.PCMPEQQ,
          Packed.CMPPS,
          Packed.CMPPD);
  static final ByLane GREATER =
      ByLane.of(Packed.PCMPGTB, Packed.PCMPGTW, Packed.PCMPGTD, Packed.PCMPGTQ);
  private static final ByLane BLEND =
      ByLane.of(Packed.VPBLENDVB, Packed.VPBLENDVB, Packed.VBLENDVPS, Packed.VBLENDVPD);
  private static final ByLane LESSER = ByLane.ofFloats(Packed.MINPS, Packed.MINPD);
  private static final ByLane LARGER = ByLane.ofFloats(Packed.MAXPS, Packed.MAXPD);
  private static final ByLane SIGNS =
      ByLane.of(Packed.PMOVMSKB, Packed.PMOVMSKB, Packed.MOVMSKPS, Packed.MOVMSKPD);
  private static final int NONE = -1;

  private MaskRules() {}

  static boolean compares(Condition condition, Kind kind) {
    return kind.hasFloatLanes()
        || condition == Condition.EQ
        || condition == Condition.GT
        || condition == Condition.LT;
  }

  static Term compare(Instruction compare) {
    Condition condition = compare.attribute(Condition.class);
    Kind kind = compare.operand(0).kind();
    Term left = Term.foldable(compare.operand(0));
    Term right = Term.foldable(compare.operand(1));
    if (kind.hasFloatLanes()) {
      return predicate(condition) != NONE
          ? left.apply(EQUAL.get(kind), right, predicate(condition))
          : right.apply(EQUAL.get(kind), left, predicate(condition.swapped()));
    }
    if (condition == Condition.EQ) {
      return left.commute(EQUAL.get(kind), right);
    }
    return condition == Condition.GT
        ? left.apply(GREATER.get(kind), right)
        : right.apply(GREATER.get(kind), left);
  }

  /** The immediate of {@code cmpps}. SSE has one for a condition or else for the swapped one. */
  static int predicate(Condition condition) {
    return switch (condition) {
      case EQ -> 0;
      case LT -> 1;
      case LE -> 2;
      case NE -> 4;
      case UGE -> 5;
      case UGT -> 6;
      case GT, GE, ULT, ULE -> NONE;
    };
  }

  static Term blend(Features features, Instruction blend) {
    Kind kind = blend.kind();
    Value flipped = Lanes.complemented(blend.operand(0));
    Value test = flipped == null ? blend.operand(0) : flipped;
    Value set = blend.operand(flipped == null ? 1 : 2);
    Value clear = blend.operand(flipped == null ? 2 : 1);
    Term extreme = extreme(test, set, clear);
    if (extreme != null) {
      return extreme;
    }
    Term mask = Term.of(test);
    Term ifSet = Term.foldable(set);
    Term ifClear = Term.foldable(clear);
    Lanes known = Lanes.known(test);
    if (known != null && features.sse42()) {
      int ints = immediate(known, Integer.BYTES);
      if (ints != NONE) {
        boolean integers = kind.hasIntegerLanes() && features.avx2();
        return ifClear.apply(integers ? Packed.VPBLENDD : Packed.BLENDPS, ifSet, ints);
      }
      int shorts = immediate(known, Short.BYTES);
      if (shorts != NONE) {
        return ifClear.apply(Packed.PBLENDW, ifSet, shorts);
      }
    }
    boolean floats = kind.hasFloatLanes();
    Term kept = mask.commute(floats ? Packed.ANDPS : Packed.PAND, ifSet);
    Term others = mask.apply(floats ? Packed.ANDNPS : Packed.PANDN, ifClear);
    if (Lanes.areAll(clear, 0)) {
      return kept;
    }
    if (Lanes.areAll(set, 0)) {
      return others;
    }
    if (features.avx512()) {
      return mask.apply(Packed.VPTERNLOGD, ifSet, ifClear, Logic.CHOICE);
    }
    return features.avx()
        ? ifClear.apply(BLEND.get(kind.mask()), ifSet, mask)
        : kept.commute(floats ? Packed.ORPS : Packed.POR, others);
  }

  /** On floats, {@code a < b ? a : b} and {@code a > b ? a : b} are instructions. Else null. */
  private static @Nullable Term extreme(Value mask, Value set, Value clear) {
    if (!set.kind().hasFloatLanes()
        || !(mask instanceof Instruction compare && compare.op() == Op.COMPARE_LANES)) {
      return null;
    }
    Condition condition = compare.attribute(Condition.class);
    boolean opposite = condition == Condition.UGE || condition == Condition.ULE;
    boolean less = condition == Condition.LT || condition == Condition.UGE;
    Value chosen = opposite ? clear : set;
    Value other = opposite ? set : clear;
    int side = compare.operand(0) == chosen ? 0 : 1;
    if (!(opposite || less || condition == Condition.GT)
        || compare.operand(side) != chosen
        || compare.operand(1 - side) != other) {
      return null;
    }
    ByLane instruction = less == (side == 0) ? LESSER : LARGER;
    return Term.of(chosen).apply(instruction.get(set.kind()), Term.of(other));
  }

  /** The eight bits that choose units of this size as a mask does, over and over; or NONE. */
  private static int immediate(Lanes mask, int size) {
    byte[] bytes = mask.bytes();
    int bits = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] != bytes[(i & -size) % (Byte.SIZE * size)]) {
        return NONE;
      }
      bits |= (bytes[i] & 1) << (i / size % Byte.SIZE);
    }
    return bits;
  }

  /** Defines a general machine value as the bits of a mask. */
  static void toBits(Terms terms, Value mask, int bits) {
    Kind kind = mask.kind();
    Term signs = Term.of(mask);
    if (kind.lane() == Storage.SHORT) {
      signs =
          signs
              .half(0)
              .apply(Packed.PACKSSWB, signs.bytes > XMM_BYTES ? signs.half(1) : signs.zero());
    }
    int width = signs.bytes;
    int vector = terms.make(signs);
    Draft draft = terms.draft();
    Slot input = draft.use(vector);
    Slot result = draft.def(bits);
    draft.writes(
        out -> {
          out.asm().packed(width).unary(SIGNS.get(kind), result.register(), input.register());
          if (Term.bytesOf(kind) < XMM_BYTES) {
            out.asm().alu(Alu.AND, Size.DWORD, result.register(), (1 << kind.lanes()) - 1);
          }
        });
  }

  /**
   * Code that sets the zero flag if a mask has no bits, where {@code ptest} spares an instruction;
   * else null. Otherwise the mask's signs and a test that is fused with its jump are as quick.
   */
  static @Nullable Code testForNone(Draft draft, Value mask) {
    int bytes = Term.bytesOf(mask.kind());
    Instruction and = draft.single(mask, Op.LANEWISE);
    boolean both = and != null && and.attribute() == Lanewise.AND;
    if (!draft.features().sse42()
        || bytes < XMM_BYTES
        || !(both || mask.kind().lane() == Storage.SHORT)) {
      return null;
    }
    Slot left = draft.use(and != null && both ? and.operand(0) : mask);
    Slot right = and != null && both ? draft.use(and.operand(1)) : left;
    return out -> out.asm().packed(bytes).unary(Packed.PTEST, left.register(), right.register());
  }
}
