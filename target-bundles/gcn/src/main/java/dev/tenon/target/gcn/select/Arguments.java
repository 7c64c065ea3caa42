package dev.tenon.target.gcn.select;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.gcn.structure.Structure;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Smem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Loads all of a kernel's arguments at its start, with few and wide scalar loads. */
final class Arguments {
  private static final List<Smem> WIDEST_FIRST =
      List.of(Smem.S_LOAD_DWORDX8, Smem.S_LOAD_DWORDX4, Smem.S_LOAD_DWORDX2, Smem.S_LOAD_DWORD);

  private final Emitter code;
  private final Words words;
  private final Value block;

  /** By the index of its first dword: how many dwords an argument has, and then its value. */
  private final NavigableMap<Integer, Integer> sizes = new TreeMap<>();

  private final Map<Integer, Operand> loaded = new HashMap<>();

  Arguments(Function function, Emitter code, Words words) {
    this.code = code;
    this.words = words;
    this.block = function.entry().parameter(1);
    for (Block each : function.blocks()) {
      for (Instruction at : Structure.instructions(each)) {
        if (isLoad(at)) {
          Access access = at.attribute(Access.class);
          sizes.put(
              access.offset() / Integer.BYTES,
              Math.ceilDiv(access.storage().bytes(), Integer.BYTES));
        }
      }
    }
  }

  boolean isLoad(Instruction at) {
    return at.op() == Op.LOAD && at.operand(0) == block;
  }

  /** A load starts at an even dword, as a pair must, and stays within the last eight bytes used. */
  void load(Operand address) {
    for (Integer next = sizes.ceilingKey(0); next != null; ) {
      int first = next & ~1;
      int end = (sizes.lastKey() | 1) + 1;
      Smem opcode =
          WIDEST_FIRST.stream()
              .filter(
                  each ->
                      dwords(each) == 1
                          || (first + dwords(each) <= end
                              && uses(first + dwords(each) / 2, first + dwords(each))))
              .findFirst()
              .orElseThrow();
      Operand whole =
          code.instruction(opcode, address, Operand.OFF)
              .set(Modifier.OFFSET, first * Integer.BYTES)
              .result(0);
      split(whole, first);
      next = sizes.ceilingKey(first + whole.dwords());
    }
  }

  private static int dwords(Smem load) {
    return load.results().getFirst().type().dwords();
  }

  /** Whether some argument has a dword from the first index up to the second. */
  private boolean uses(int from, int to) {
    Map.Entry<Integer, Integer> last = sizes.lowerEntry(to);
    return last != null && last.getKey() + last.getValue() > from;
  }

  private void split(Operand whole, int first) {
    List<Operand> parts = new ArrayList<>();
    for (int at = first; at < first + whole.dwords(); at += parts.getLast().dwords()) {
      int size = sizes.getOrDefault(at, 1);
      parts.add(size == whole.dwords() ? whole : code.temp(RegClass.scalar(size)));
      loaded.put(at, parts.getLast());
    }
    if (parts.size() > 1) {
      code.add(Pseudo.P_SPLIT_VECTOR, parts, whole);
    }
  }

  Operand valueOf(Instruction load) {
    Access access = load.attribute(Access.class);
    Operand value = Objects.requireNonNull(loaded.get(access.offset() / Integer.BYTES));
    Storage storage = access.storage();
    return storage.bytes() >= Integer.BYTES
        ? value
        : words.field(
            storage == Storage.BYTE || storage == Storage.SHORT,
            value,
            access.offset() % Integer.BYTES * Byte.SIZE,
            storage.bytes() * Byte.SIZE);
  }
}
