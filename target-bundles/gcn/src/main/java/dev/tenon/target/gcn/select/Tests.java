package dev.tenon.target.gcn.select;

import static dev.tenon.target.gcn.select.Emitter.ZERO;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Sopc;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vopc;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out a {@link Truth} as a lane mask or in scc, and chooses values by it. */
final class Tests {
  private final Emitter code;
  private final Map<Truth, Operand> masks = new HashMap<>();

  Tests(Emitter code) {
    this.code = code;
  }

  /** Must be called whenever the execution mask has changed. */
  void forget() {
    masks.clear();
  }

  /** The running lanes in which it holds. */
  Operand mask(Truth truth) {
    Operand mask = masks.get(truth);
    if (mask == null) {
      mask = newMask(truth);
      masks.put(truth, mask);
    }
    return mask;
  }

  private Operand newMask(Truth truth) {
    if (truth.isScalar()) {
      return code.op(Sop2.S_CSELECT_B64, Operand.EXEC, Longs.NOTHING, flag(truth));
    }
    if (truth instanceof Truth.Logic logic) {
      Opcode opcode =
          logic.op() == Op.AND
              ? Sop2.S_AND_B64
              : logic.op() == Op.OR ? Sop2.S_OR_B64 : Sop2.S_XOR_B64;
      return code.op(opcode, mask(logic.left()), mask(logic.right()));
    }
    Truth.Comparison comparison = (Truth.Comparison) truth;
    return code.op(
        vectorOpcode(comparison), 0, comparison.absolute(), comparison.left(), comparison.right());
  }

  /** A scalar truth in scc, where it lasts only until the next scalar arithmetic. */
  Operand flag(Truth truth) {
    List<Operand> results =
        switch (truth) {
          case Truth.Known known ->
              code.flagged(known.value() ? Sopc.S_CMP_EQ_U32 : Sopc.S_CMP_LG_U32, ZERO, ZERO);
          case Truth.Comparison comparison ->
              code.flagged(scalarOpcode(comparison), comparison.left(), comparison.right());
          case Truth.Logic logic ->
              code.flagged(
                  logic.op() == Op.AND
                      ? Sop2.S_AND_B32
                      : logic.op() == Op.OR ? Sop2.S_OR_B32 : Sop2.S_XOR_B32,
                  count(logic.left()),
                  count(logic.right()));
        };
    return results.getLast();
  }

  /** One or zero. */
  Operand count(Truth truth) {
    return choose(truth, Operand.constant(1), ZERO);
  }

  Operand choose(Truth truth, Operand ifTrue, Operand ifFalse) {
    if (truth.isScalar() && !Emitter.anyVector(ifTrue, ifFalse)) {
      return code.op(
          ifTrue.dwords() == 1 ? Sop2.S_CSELECT_B32 : Sop2.S_CSELECT_B64,
          ifTrue,
          ifFalse,
          flag(truth));
    }
    return blend(mask(truth), ifTrue, ifFalse);
  }

  Operand blend(Operand mask, Operand ifTrue, Operand ifFalse) {
    if (ifTrue.dwords() > 1) {
      return code.pair(
          blend(mask, code.low(ifTrue), code.low(ifFalse)),
          blend(mask, code.high(ifTrue), code.high(ifFalse)));
    }
    return ifTrue.equals(ifFalse) ? ifTrue : code.op(Vop2.V_CNDMASK_B32, ifFalse, ifTrue, mask);
  }

  private static Opcode scalarOpcode(Truth.Comparison comparison) {
    boolean isLong = comparison.kind() == Kind.I64;
    return switch (comparison.condition()) {
      case EQ -> isLong ? Sopc.S_CMP_EQ_U64 : Sopc.S_CMP_EQ_U32;
      case NE -> isLong ? Sopc.S_CMP_LG_U64 : Sopc.S_CMP_LG_U32;
      case LT -> Sopc.S_CMP_LT_I32;
      case LE -> Sopc.S_CMP_LE_I32;
      case GT -> Sopc.S_CMP_GT_I32;
      case GE -> Sopc.S_CMP_GE_I32;
      case ULT -> Sopc.S_CMP_LT_U32;
      case ULE -> Sopc.S_CMP_LE_U32;
      case UGT -> Sopc.S_CMP_GT_U32;
      case UGE -> Sopc.S_CMP_GE_U32;
    };
  }

  private static Opcode vectorOpcode(Truth.Comparison comparison) {
    boolean floats = comparison.kind().isFloat();
    Vopc.Test test =
        switch (comparison.condition()) {
          case EQ -> Vopc.Test.EQ;
          case NE -> floats ? Vopc.Test.NEQ : Vopc.Test.LG;
          case LT -> Vopc.Test.LT;
          case LE -> Vopc.Test.LE;
          case GT -> Vopc.Test.GT;
          case GE -> Vopc.Test.GE;
          case ULT -> floats ? Vopc.Test.NGE : Vopc.Test.LT;
          case ULE -> floats ? Vopc.Test.NGT : Vopc.Test.LE;
          case UGT -> floats ? Vopc.Test.NLE : Vopc.Test.GT;
          case UGE -> floats ? Vopc.Test.NLT : Vopc.Test.GE;
        };
    boolean unsigned = comparison.condition().compareTo(Condition.ULT) >= 0;
    return Vopc.of(
        test,
        switch (comparison.kind()) {
          case F32 -> ValueType.F32;
          case F64 -> ValueType.F64;
          case I64 -> unsigned ? ValueType.U64 : ValueType.I64;
          default -> unsigned ? ValueType.U32 : ValueType.I32;
        });
  }
}
