package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Values that stand for those which edits are going to make, and are then replaced by them. Each
 * trial uses again those of the one before, so that failed trials do not swell the function.
 */
final class StandIns {
  private final Block nowhere;
  private final List<List<Value>> byKind = new ArrayList<>();
  private final int[] used = new int[Kind.values().length];

  StandIns(Function function) {
    nowhere = function.newBlock();
    for (int i = 0; i < used.length; i++) {
      byKind.add(new ArrayList<>(0));
    }
  }

  void startTrial() {
    Arrays.fill(used, 0);
  }

  /** What replaces it must be of this type. */
  Value of(Type type) {
    int kind = type.kind().ordinal();
    List<Value> values = byKind.get(kind);
    if (used[kind] == values.size()) {
      values.add(nowhere.addParameter(type));
    }
    Value value = values.get(used[kind]++);
    value.setType(type);
    return value;
  }
}
