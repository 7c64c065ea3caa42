package dev.tenon.phase.reshaping.vectors;

import dev.tenon.analysis.UseCounts;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spares the shuffles that take a vector apart, by loading each part by itself. Such parts arise
 * where lanes are widened into a vector that no register holds.
 *
 * <pre>v = load p; part[0] v; part[1] v   =>   load p; load p + size / 2</pre>
 *
 * No lane is read twice, since another thread could change it in between.
 */
final class NarrowLoads {
  private NarrowLoads() {}

  /**
   * Widens the factors of a product that cannot overflow, in place of the product, if they come
   * from memory. Null if the value is no such product.
   *
   * <pre>wide(middle(a) * middle(b)) = wide(a) * wide(b)</pre>
   */
  static @Nullable Value product(Fitter fitter, Kind wide, Value value) {
    if (value instanceof Instruction product
        && product.attribute() == Lanewise.MUL
        && product.op() == Op.LANEWISE
        && wide.hasIntegerLanes()
        && wide.laneBits() == 2 * product.kind().laneBits()
        && fitter.has(Lanewise.MUL, Pieces.half(wide))) {
      Value left = widenedLoad(product.operand(0));
      Value right = widenedLoad(product.operand(1));
      if (left != null && right != null) {
        return fitter.lanewise(
            Lanewise.MUL,
            fitter.convert(LaneConversion.CAST, wide, left),
            fitter.convert(LaneConversion.CAST, wide, right));
      }
    }
    return null;
  }

  private static @Nullable Value widenedLoad(Value value) {
    return value instanceof Instruction widening
            && widening.attribute() == LaneConversion.CAST
            && isPlainLoad(widening.operand(0))
            && widening.kind().hasIntegerLanes()
            && widening.operand(0).kind().hasIntegerLanes()
            && widening.operand(0).kind().laneBits() < widening.kind().laneBits()
        ? widening.operand(0)
        : null;
  }

  private static boolean isPlainLoad(Value value) {
    return value instanceof Instruction load && load.op() == Op.VECTOR_LOAD && load.mask() == null;
  }

  /** There must be no dead code, and every part must be of a kind that the machine holds. */
  static void run(Builder builder) {
    Function function = builder.function();
    Map<Instruction, List<Instruction>> parts = new LinkedHashMap<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.PART && isPlainLoad(at.operand(0))) {
          parts.computeIfAbsent((Instruction) at.operand(0), _ -> new ArrayList<>(2)).add(at);
        }
      }
    }
    if (!parts.isEmpty()) {
      UseCounts uses = new UseCounts(function);
      parts.forEach(
          (load, users) -> {
            Kind kind = users.getFirst().kind();
            if (uses.of(load) == users.size() && users.stream().allMatch(u -> u.kind() == kind)) {
              split(load, users, builder);
            }
          });
    }
  }

  private static void split(Instruction load, List<Instruction> parts, Builder builder) {
    Access access = load.attribute(Access.class);
    Map<Integer, Value> loads = new LinkedHashMap<>();
    for (Instruction part : parts) {
      int index = part.attribute(Integer.class);
      Value narrow = loads.get(index);
      if (narrow == null) {
        long distance = (long) index * part.kind().bits() / Byte.SIZE;
        Value place = builder.before(load).op(Op.ADD, load.operand(1), distance);
        narrow = builder.emit(Op.VECTOR_LOAD, part.type(), access, null, load.operand(0), place);
        loads.put(index, narrow);
      }
      builder.before(part).replace(part, narrow);
    }
    load.remove();
  }
}
