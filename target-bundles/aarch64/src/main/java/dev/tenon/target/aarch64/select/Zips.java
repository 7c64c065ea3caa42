package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.asm.Register.VECTOR_BYTES;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Neon;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the blends of two permuted vectors that interleave them, or take every other lane. */
final class Zips {
  private static final List<Neon> OPS = List.of(Neon.UZP1, Neon.UZP2, Neon.ZIP1, Neon.ZIP2);

  /** A vector, and the constant places from which its bytes are picked, unless they stay. */
  private record Picked(Value vector, @Nullable Lanes places) {
    static Picked of(Value value) {
      Value bits = value;
      while (bits.is(Op.REINTERPRET)) {
        bits = ((Instruction) bits).operand(0);
      }
      if (bits instanceof Instruction pick && pick.op() == Op.PICK_BYTES) {
        Lanes places = Lanes.known(pick.operand(1));
        if (places != null) {
          return new Picked(pick.operand(0), places);
        }
      }
      return new Picked(value, null);
    }

    long placeOf(int index) {
      return places == null ? index : places.get(index);
    }
  }

  private Zips() {}

  /** Selects a blend as one such instruction and says true, or does nothing and says false. */
  static boolean select(Draft draft, Instruction blend) {
    Lanes mask = Lanes.known(blend.operand(0));
    if (mask == null || Vectors.bytesOf(blend) != VECTOR_BYTES) {
      return false;
    }
    Picked first = Picked.of(blend.operand(2));
    Picked second = Picked.of(blend.operand(1));
    for (Neon op : OPS) {
      if (matches(op, mask, first, second)) {
        Vectors.binary(draft, op, Vectors.shapeOf(blend), first.vector, second.vector);
        return true;
      }
    }
    return false;
  }

  private static boolean matches(Neon op, Lanes mask, Picked first, Picked second) {
    int lanes = mask.kind().lanes();
    int size = VECTOR_BYTES / lanes;
    for (int i = 0; i < VECTOR_BYTES; i++) {
      int source = source(op, i / size, lanes);
      boolean inSecond = source >= lanes;
      int place = source % lanes * size + i % size;
      if (inSecond != (mask.get(i / size) != 0)
          || (inSecond ? second : first).placeOf(i) != place) {
        return false;
      }
    }
    return true;
  }

  /** Where a lane comes from, counting through the first input and then the second. */
  private static int source(Neon op, int lane, int lanes) {
    return switch (op) {
      case UZP1 -> 2 * lane;
      case UZP2 -> 2 * lane + 1;
      case ZIP1 -> lane % 2 * lanes + lane / 2;
      default -> lane % 2 * lanes + (lanes + lane) / 2;
    };
  }
}
