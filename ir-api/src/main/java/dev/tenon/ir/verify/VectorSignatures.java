package dev.tenon.ir.verify;

import static dev.tenon.ir.verify.Signatures.require;
import static dev.tenon.ir.verify.Signatures.requireAll;
import static dev.tenon.ir.verify.Signatures.requireCount;
import static dev.tenon.ir.verify.Signatures.requireOperand;
import static dev.tenon.ir.verify.Signatures.requireResult;

import dev.tenon.ir.Access;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.model.Storage;

/** What the letters of a signature cannot say about an op on vectors. The letters fit already. */
final class VectorSignatures {
  private VectorSignatures() {}

  static void check(Instruction at) {
    if (at.op() == Op.VECTOR_CONSTANT) {
      requireResult(at, at.attribute(Lanes.class).kind());
    } else if (at.op().isVectorArithmetic()) {
      checkDerivedKinds(at);
      checkArithmetic(at, at.operand(0).kind(), at.kind());
    } else if (at.op().isVectorAccess()) {
      checkAccess(at);
    }
  }

  /** The masks and scalars of the signature's vector. */
  private static void checkDerivedKinds(Instruction at) {
    String letters = at.op().operandLetters();
    if (letters.indexOf('V') < 0) {
      return;
    }
    Kind vector = at.operand(letters.indexOf('V')).kind();
    if (letters.indexOf('m') >= 0) {
      requireOperand(at, letters.indexOf('m'), vector.mask());
    } else if (letters.indexOf('s') >= 0) {
      requireOperand(at, letters.indexOf('s'), vector.scalar());
    } else if (at.op().resultLetter() == 'm') {
      requireResult(at, vector.mask());
    } else if (at.op().resultLetter() == 's') {
      requireResult(at, vector.scalar());
    }
  }

  private static void checkArithmetic(Instruction at, Kind from, Kind to) {
    switch (at.op()) {
      case BROADCAST -> requireOperand(at, 0, to.scalar());
      case LANEWISE, SHIFT_LANES, REDUCE -> checkLanewise(at, from);
      case EXTRACT, INSERT, SLICE -> requireIndex(at, from.lanes());
      case CONVERT_LANES -> {
        require(at, from.lanes() == to.lanes(), "it must keep the count of lanes");
        require(
            at,
            at.attribute(LaneConversion.class).appliesTo(from, to),
            "the conversion is not defined between such lanes");
      }
      case SUM_LANES -> {
        require(at, from.bits() == to.bits(), "it must go between vectors of one width");
        require(
            at,
            LaneConversion.ZERO_EXTEND.appliesTo(from, to)
                && at.attribute(LaneConversion.class).appliesTo(from, to),
            "it must extend integers to wider ones");
      }
      case REINTERPRET ->
          require(at, from.bits() == to.bits(), "it must go between vectors of one width");
      case PART -> {
        require(
            at,
            from.lane() == to.lane() && to.lanes() < from.lanes(),
            "its result must have fewer of the same lanes");
        requireIndex(at, from.lanes() / to.lanes());
      }
      case CONCAT ->
          require(
              at,
              from.lane() == to.lane() && to.lanes() == 2 * from.lanes(),
              "its result must have twice as many of the same lanes");
      case PICK_BYTES -> require(at, from.lane() == Storage.BYTE, "its lanes must be bytes");
      case MASK_TO_BITS, MASK_FROM_BITS ->
          require(at, !from.hasFloatLanes() && !to.hasFloatLanes(), "a mask has integer lanes");
      default -> {}
    }
  }

  private static void checkLanewise(Instruction at, Kind vector) {
    Lanewise op = at.attribute(Lanewise.class);
    require(at, op.appliesTo(vector), "the operation is not defined on such lanes");
    require(at, at.op() != Op.SHIFT_LANES || op.shifts(), "the operation is no shift");
    require(at, at.op() != Op.REDUCE || op.reduces(), "the operation cannot reduce");
    if (at.op() == Op.LANEWISE) {
      requireCount(at, op.operandCount());
      requireAll(at, vector);
    }
  }

  private static void requireIndex(Instruction at, int count) {
    int index = at.attribute(Integer.class);
    if (index < 0 || index >= count) {
      throw new InvalidIrException(at, "its index must be below " + count);
    }
  }

  private static void checkAccess(Instruction at) {
    Kind vector = at.kind() == Kind.VOID ? at.operand(2).kind() : at.kind();
    Storage storage = Op.storage(at.attribute(Object.class));
    require(
        at,
        Kind.hasVector(storage, 1) && Kind.vector(storage, 1).lane() == vector.lane(),
        "its storage must be that of the lanes");
    require(
        at,
        !(at.attribute() instanceof Access access) || access.ordering() == Ordering.PLAIN,
        "an access of vectors is plain");
    Kind indexes = at.operand(1).kind();
    require(
        at,
        !indexes.isVector() || (indexes.lane() == Storage.INT && indexes.lanes() == vector.lanes()),
        "it needs an int index for each lane");
    int mask = at.op().operandLetters().length() - 1;
    if (at.operandCount() > mask) {
      requireCount(at, mask + 1);
      requireOperand(at, mask, vector.mask());
    }
  }
}
