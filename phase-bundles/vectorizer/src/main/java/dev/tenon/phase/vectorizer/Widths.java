package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.Storage;

/**
 * Chooses the width of each node's lanes. Java computes on bytes, shorts and chars as ints, but
 * narrower lanes give the same result if the upper bits are not needed, or follow from the lower.
 *
 * <pre>
 * (byte) (a[i] * b[i] + 1)       8 bits: nothing looks at the others
 * (byte) ((a[i] + b[i]) >> 1)   16 bits: the shift needs all of the sum, and that fits a short
 * </pre>
 *
 * Lanes hold the right low bits of a node, as far as those are {@link Node#needed needed}. If fewer
 * bits are held than needed, then the node's type fits them, with or without a sign, and a user
 * extends them accordingly.
 */
final class Widths {
  private Widths() {}

  static void choose(Kernel kernel) throws Obstacle {
    for (Reduction reduction : kernel.reductions()) {
      reduction.result.needed = Long.SIZE;
    }
    for (Node node : kernel.nodes().reversed()) {
      node.needed = Math.min(node.needed, node.kind().bits());
      for (Node operand : node.operands) {
        operand.needed = Math.max(operand.needed, neededOfOperands(node));
      }
    }
    for (Node node : kernel.nodes()) {
      if (node.role == Node.Role.COUNTER
          && !kernel.progressionOf(node.value()).step().isConstant()) {
        throw new Obstacle("it computes with a counter whose step is no constant");
      }
      node.width = node.fitsAnyLane() ? 0 : widthOf(node);
    }
  }

  /** The vector of so many integers of so many bits. */
  static Kind integers(int bits, int lanes) {
    Storage lane =
        switch (bits) {
          case Byte.SIZE -> Storage.BYTE;
          case Short.SIZE -> Storage.SHORT;
          case Integer.SIZE -> Storage.INT;
          default -> Storage.LONG;
        };
    return Kind.vector(lane, lanes);
  }

  /** The widest lanes that a node has, or converts from. */
  static int widestIn(Node node) {
    if (node.reduction != null && node.reduction.isPacked()) {
      return node.reduction.term().width;
    } else if (node.role != Node.Role.OP || node.uniform) {
      return node.width;
    }
    Node first = node.operands[0];
    return switch (node.op()) {
      case TO_FLOAT -> Math.max(node.width, signedBits(first.type));
      case BIT_COUNT, LEADING_ZEROS, TRAILING_ZEROS -> first.kind().bits();
      default -> node.width;
    };
  }

  private static int neededOfOperands(Node node) {
    if (node.role == Node.Role.STORE) {
      return bitsOf(node.elements());
    }
    return switch (node.op()) {
      case ADD, SUB, MUL, NEG, OR, XOR, SELECT, SEXT, ZEXT, TRUNC -> node.needed;
      // A mask clears whatever lies above its own bits.
      case AND -> {
        Type mask = node.operands[1].type;
        boolean clears = node.operands[1].constant() != null && mask.min() >= 0;
        yield clears ? Math.min(node.needed, unsignedBits(mask)) : node.needed;
      }
      case SHL -> count(node) < 0 ? Long.SIZE : node.needed;
      case SEXT8 -> Byte.SIZE;
      case SEXT16 -> Math.min(node.needed, Short.SIZE);
      default -> Long.SIZE;
    };
  }

  private static int widthOf(Node node) throws Obstacle {
    if (node.isAccess()) {
      return bitsOf(node.elements());
    }
    if (node.kind().isReference()) {
      throw new Obstacle("it selects among references");
    }
    int full = node.kind().bits();
    if (node.reduction != null) {
      return full;
    }
    if (node.is(Op.CMP)) {
      return comparedBits(node);
    }
    if (node.kind() == Kind.I1) {
      return Math.max(Byte.SIZE, narrowestOperand(node));
    }
    int least = Math.min(node.needed, leastBits(node.type));
    // To go narrower than all operands, each of them would have to be converted.
    int usual = Math.min(full, Math.max(least, narrowestOperand(node)));
    Node first = node.operands[0];
    return switch (node.op()) {
      case ADD, SUB, MUL, NEG, AND, OR, XOR, SEXT8, SEXT16, FROM_BOOL -> usual;
      case SEXT, ZEXT, TRUNC -> Math.min(usual, Integer.SIZE);
      case SELECT -> node.kind().isFloat() ? full : usual;
      case SHL -> count(node) < 0 ? full : Math.max(usual, bitsAbove(count(node)));
      case SHR, USHR -> Math.min(full, Math.max(usual, shiftedBits(node)));
      case ABS -> Math.max(usual, signedBits(first.type));
      case MIN, MAX, LANEWISE -> Math.max(usual, leastBits(operandsOf(node)));
      case DIV -> Math.max(Math.max(usual, Short.SIZE), signedBits(operandsOf(node)));
      case TO_FLOAT, TO_INT, FCONVERT, BITCAST -> full;
      default -> {
        if (Operations.lanewise(node.op()) == null) {
          throw Operations.lacking(node.op());
        }
        yield full;
      }
    };
  }

  /** The lanes that a shift to the right needs: they hold all of its operand, and its count. */
  private static int shiftedBits(Node shift) {
    Type value = shift.operands[0].type;
    int count = count(shift);
    boolean showsZeros = shift.is(Op.USHR) && shift.needed + count > shift.kind().bits();
    if (count < 0 || (value.min() < 0 && showsZeros)) {
      return shift.kind().bits();
    }
    return Math.max(leastBits(value), bitsAbove(count));
  }

  private static int comparedBits(Node compare) throws Obstacle {
    Kind kind = compare.operands[0].kind();
    if (kind.isReference() || kind == Kind.I1) {
      throw new Obstacle("it compares references or truth values");
    }
    if (kind.isFloat()) {
      return kind.bits();
    }
    return Math.max(leastBits(operandsOf(compare)), narrowestOperand(compare));
  }

  /** The type that both operands have. */
  static Type operandsOf(Node binary) {
    return binary.operands[0].type.union(binary.operands[1].type);
  }

  /** Zero if all operands fit any lane. A mask has a say in a number only if nothing else has. */
  private static int narrowestOperand(Node node) {
    int narrowest = 0;
    for (Node operand : node.operands) {
      boolean counts = operand.width > 0 && (operand.kind() != Kind.I1 || node.kind() == Kind.I1);
      if (counts && (narrowest == 0 || operand.width < narrowest)) {
        narrowest = operand.width;
      }
    }
    return narrowest == 0 ? node.operands[0].width : narrowest;
  }

  /** How far a shift goes; negative if that is no constant. */
  static int count(Node shift) {
    Constant count = shift.operands[1].constant();
    return count == null ? -1 : count.asInt() & (shift.kind().bits() - 1);
  }

  private static int bitsOf(Elements elements) {
    return elements.storage().bytes() * Byte.SIZE;
  }

  /** The narrowest lane that holds every value of the type, all with a sign or all without. */
  static int leastBits(Type type) {
    return Math.min(signedBits(type), unsignedBits(type));
  }

  /** The narrowest lane that holds every value of the type with a sign. */
  static int signedBits(Type type) {
    long magnitude = Math.max(type.max(), ~type.min());
    return bitsAbove(Long.SIZE - Long.numberOfLeadingZeros(magnitude));
  }

  /** The same without a sign; the widest lane if the type has negative values. */
  static int unsignedBits(Type type) {
    return type.min() < 0
        ? Long.SIZE
        : bitsAbove(Long.SIZE - 1 - Long.numberOfLeadingZeros(type.max()));
  }

  /** The narrowest lane that has the bit with this index. */
  private static int bitsAbove(int bit) {
    return bit < Byte.SIZE ? Byte.SIZE : 2 * Integer.highestOneBit(bit);
  }
}
