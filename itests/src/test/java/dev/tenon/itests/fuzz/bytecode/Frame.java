package dev.tenon.itests.fuzz.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The types of the operands, and of the scratch locals that may be read, at a place in the code.
 */
final class Frame {
  final List<Type> stack = new ArrayList<>();
  final NavigableMap<Integer, Type> locals = new TreeMap<>();

  Frame copy() {
    return withStack(stack);
  }

  Frame withStack(List<Type> operands) {
    Frame copy = new Frame();
    copy.stack.addAll(operands);
    copy.locals.putAll(locals);
    return copy;
  }

  /** Forgets the local that has this slot, even as its second half. */
  void clobber(int slot) {
    locals.remove(slot);
    if (locals.containsKey(slot - 1) && locals.get(slot - 1).size() == 2) {
      locals.remove(slot - 1);
    }
  }

  boolean hasLocalsOf(Frame other) {
    return locals.entrySet().containsAll(other.locals.entrySet());
  }

  /** Whether code with this frame may jump to code that expects the other. */
  boolean fits(Frame other) {
    return stack.equals(other.stack) && hasLocalsOf(other);
  }

  List<Integer> slotsOf(Type type) {
    return locals.keySet().stream().filter(slot -> locals.get(slot) == type).toList();
  }
}
