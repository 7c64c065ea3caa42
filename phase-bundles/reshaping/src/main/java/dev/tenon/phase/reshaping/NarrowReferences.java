package dev.tenon.phase.reshaping;

import dev.tenon.ir.Block;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Forms;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spares the decompression of a reference whose fields are all that the code touches, for a target
 * whose address modes can shift. Null tests and frame states take the narrow value instead, which
 * leaves only uses that selection folds away.
 *
 * <pre>r = decompress(n); guard(r != null) [r]; load(r + 12)
 *   =>   guard(n != null) [n]; load((n << 3) + 12)</pre>
 *
 * <p>A reference that is needed in full anywhere is left alone, or both forms would stay alive.
 */
final class NarrowReferences {
  private final Function function;

  /** The decompressions that nothing needs in full, by id. */
  private final BitSet spared = new BitSet();

  private final IdentityHashMap<FrameState, FrameState> rewritten = new IdentityHashMap<>();

  private final ArrayDeque<FrameState> outermostFirst = new ArrayDeque<>();

  private NarrowReferences(Function function) {
    this.function = function;
  }

  /** Gives the number of decompressions spared. */
  static int prefer(Function function, Forms forms) {
    NarrowReferences pass = new NarrowReferences(function);
    pass.findSpared(forms);
    if (!pass.spared.isEmpty()) {
      pass.rewrite();
    }
    return pass.spared.cardinality();
  }

  /** Blocks come in reverse post-order, so a decompression is seen before its uses. */
  private void findSpared(Forms forms) {
    for (Block block : function.blocks()) {
      for (Instruction user = block.first(); user != null; user = user.next()) {
        if (user.attribute() instanceof Compression compression && user.op() == Op.DECOMPRESS) {
          spared.set(user.id(), forms.takesNarrowBase(compression));
        }
        for (int i = canTakeNarrow(user) ? 1 : 0; i < user.operandCount(); i++) {
          spared.clear(user.operand(i).id());
        }
        for (int i = 0; i < user.edgeCount(); i++) {
          for (int a = 0; a < user.edge(i).argumentCount(); a++) {
            spared.clear(user.edge(i).argument(a).id());
          }
        }
      }
    }
  }

  /** Whether the instruction can do with the narrow form of its first operand. */
  private static boolean canTakeNarrow(Instruction user) {
    return switch (user.op()) {
      case LOAD, STORE, CMP ->
          user.operand(1) instanceof Constant constant && constant.object() == null;
      default -> false;
    };
  }

  private void rewrite() {
    for (Block block : function.blocks()) {
      for (Instruction user = block.first(); user != null; user = user.next()) {
        if (user.op() == Op.CMP && spared.get(user.operand(0).id())) {
          user.setOperand(0, narrow(user.operand(0)));
          user.setOperand(1, function.constant(Kind.NARROW, 0));
        }
        FrameState state = user.state();
        if (state != null) {
          user.setState(rewriteChain(state));
        }
      }
    }
  }

  private FrameState rewriteChain(FrameState state) {
    FrameState frame = state;
    for (; frame != null && !rewritten.containsKey(frame); frame = frame.caller()) {
      outermostFirst.push(frame);
    }
    FrameState result = frame == null ? null : rewritten.get(frame);
    while (!outermostFirst.isEmpty()) {
      frame = outermostFirst.pop();
      result = rewriteFrame(frame, result);
      rewritten.put(frame, result);
    }
    return Objects.requireNonNull(result);
  }

  private FrameState rewriteFrame(FrameState frame, @Nullable FrameState caller) {
    @Nullable Value @Nullable [] slots = caller == frame.caller() ? null : frame.slots();
    for (int i = 0; i < frame.slotCount(); i++) {
      Value value = frame.slot(i);
      if (value != null && spared.get(value.id())) {
        slots = slots == null ? frame.slots() : slots;
        slots[i] = narrow(value);
      }
    }
    return slots == null ? frame : frame.with(slots, caller);
  }

  private static Value narrow(Value decompression) {
    return ((Instruction) decompression).operand(0);
  }
}
