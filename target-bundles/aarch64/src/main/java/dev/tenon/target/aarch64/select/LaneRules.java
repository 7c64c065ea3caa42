package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.link.A64Linkage.VECTOR_SCRATCH;
import static dev.tenon.target.aarch64.select.Vectors.bytesOf;
import static dev.tenon.target.aarch64.select.Vectors.laneOf;
import static dev.tenon.target.aarch64.select.Vectors.shapeOf;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.NeonAssembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import org.jspecify.annotations.Nullable;

/** Ops that move lanes: between scalars and vectors, and within and between vectors. */
final class LaneRules {
  private LaneRules() {}

  static void broadcast(Draft draft, Instruction root) {
    Slot input = draft.read(root.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          if (input.register().isVector()) {
            out.neon().duplicate(shapeOf(root), result.register(), input.register(), 0);
          } else {
            out.neon().duplicate(shapeOf(root), result.register(), input.register());
          }
        });
  }

  static void extract(Draft draft, Instruction root) {
    Size size = laneOf(root.operand(0).kind());
    int lane = root.attribute(Integer.class);
    if (root.kind().isFloat()) {
      piece(draft, size, root.operand(0), lane);
      return;
    }
    Slot input = draft.read(root.operand(0));
    Slot result = draft.def();
    draft.writes(out -> out.neon().extract(size, result.register(), input.register(), lane));
  }

  static void insert(Draft draft, Instruction root) {
    Size size = laneOf(root.kind());
    int lane = root.attribute(Integer.class);
    Slot vector = draft.read(root.operand(0));
    Source scalar = draft.readOrZero(root.operand(1));
    draft.defReusing(vector);
    draft.writes(
        out -> {
          if (scalar.register().isVector()) {
            out.neon().insertLowest(size, vector.register(), lane, scalar.register());
          } else {
            out.neon().insert(size, vector.register(), lane, scalar.register());
          }
        });
  }

  static void part(Draft draft, Instruction root) {
    piece(draft, Size.ofBytes(bytesOf(root)), root.operand(0), root.attribute(Integer.class));
  }

  /** Brings a piece of a vector to the low bytes of the result. */
  private static void piece(Draft draft, Size size, Value vector, int index) {
    Slot input = draft.read(vector);
    Slot result = draft.def();
    draft.writes(
        out -> {
          if (index == 0) {
            out.neon().move(result.register(), input.register());
          } else {
            Arrangement shape = Arrangement.of(size, size.bytes());
            out.neon().duplicate(shape, result.register(), input.register(), index);
          }
        });
  }

  /** Two whole registers that are each cut to half their width are their even lanes. */
  static void concat(Draft draft, Instruction root) {
    Value low = root.operand(0);
    Value high = root.operand(1);
    if (isHalved(low) && isHalved(high)) {
      Vectors.binary(
          draft, Neon.UZP1, shapeOf(root), Draft.operand(low, 0), Draft.operand(high, 0));
    } else {
      Vectors.binary(draft, Neon.ZIP1, asOneLane(low), low, high);
    }
  }

  private static boolean isHalved(Value value) {
    return value instanceof Instruction cut
        && cut.op() == Op.CONVERT_LANES
        && cut.kind().hasIntegerLanes()
        && cut.operand(0).kind().hasIntegerLanes()
        && bytesOf(cut) == Long.BYTES
        && bytesOf(cut.operand(0)) == Register.VECTOR_BYTES;
  }

  private static Arrangement asOneLane(Value vector) {
    return Arrangement.of(Size.ofBytes(bytesOf(vector)), bytesOf(vector));
  }

  static void slice(Draft draft, Instruction root) {
    int start = root.attribute(Integer.class) * root.kind().lane().bytes();
    Slot low = draft.read(root.operand(0));
    Slot high = draft.read(root.operand(1));
    Slot result = draft.def();
    draft.writes(
        out -> {
          NeonAssembler asm = out.neon();
          if (bytesOf(root) >= Long.BYTES) {
            boolean full = bytesOf(root) > Long.BYTES;
            asm.window(full, result.register(), low.register(), high.register(), start);
          } else {
            asm.binary(Neon.ZIP1, asOneLane(root), VECTOR_SCRATCH, low.register(), high.register());
            asm.window(false, result.register(), VECTOR_SCRATCH, VECTOR_SCRATCH, start);
          }
        });
  }

  /** The instruction that reduces integers, whose order does not matter; null if there is none. */
  static @Nullable Neon reduction(Lanewise op, Kind kind) {
    if (kind.hasFloatLanes()
        || kind.lanes() == 1
        || (kind.lanes() > 2 && kind.bits() < Long.SIZE)) {
      return null;
    }
    boolean two = kind.lanes() == 2;
    Neon found =
        switch (op) {
          case ADD -> two ? Neon.ADDP : Neon.ADDV;
          case MIN -> two ? Neon.SMINP : Neon.SMINV;
          case MAX -> two ? Neon.SMAXP : Neon.SMAXV;
          case UMIN -> two ? Neon.UMINP : Neon.UMINV;
          case UMAX -> two ? Neon.UMAXP : Neon.UMAXV;
          default -> null;
        };
    return found != null && found.takes(laneOf(kind)) ? found : null;
  }

  static void reduce(Draft draft, Instruction root) {
    Arrangement shape = shapeOf(root.operand(0));
    Neon op = reduction(root.attribute(Lanewise.class), root.operand(0).kind());
    if (op == null) {
      throw Selector.unsupported(root);
    }
    Slot input = draft.read(root.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          if (op.form() == Neon.Form.ACROSS) {
            out.neon().unary(op, shape, VECTOR_SCRATCH, input.register());
          } else {
            out.neon().binary(op, shape, VECTOR_SCRATCH, input.register(), input.register());
          }
          out.neon().extract(shape.lane(), result.register(), VECTOR_SCRATCH, 0);
        });
  }
}
