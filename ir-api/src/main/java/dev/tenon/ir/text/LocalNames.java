package dev.tenon.ir.text;

import dev.tenon.ir.Block;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/**
 * The names of one function's values, blocks, states and virtual objects. What a text named keeps
 * its name; all else goes by its number.
 */
final class LocalNames {
  private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private int states;
  private int objects;

  /** Names for printing a function, starting from those that its text gave, if it had one. */
  static LocalNames of(Function function) {
    LocalNames copy = new LocalNames();
    if (function.compilation() instanceof TextCompilation parsed) {
      copy.names.putAll(parsed.names().names);
      copy.taken.addAll(parsed.names().taken);
    }
    copy.give(function.entry(), Spelling.ENTRY);
    return copy;
  }

  /** Records a name, which includes its sigil. */
  void give(Object named, String name) {
    names.put(named, name);
    taken.add(name);
  }

  String of(Value value) {
    return nameOr(value, "%" + value.id());
  }

  String of(Block block) {
    return nameOr(block, "b" + block.id());
  }

  String of(FrameState state) {
    return names.containsKey(state) ? names.get(state) : nameOr(state, "!" + states++);
  }

  String of(VirtualObject object) {
    return names.containsKey(object) ? names.get(object) : nameOr(object, "^" + objects++);
  }

  private String nameOr(Object named, String numbered) {
    return names.computeIfAbsent(named, _ -> Spelling.unique(numbered, "", taken));
  }
}
