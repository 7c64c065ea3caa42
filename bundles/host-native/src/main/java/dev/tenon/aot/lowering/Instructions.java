package dev.tenon.aot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import java.util.ArrayList;
import java.util.List;

/** The instructions of a function as a list, which changes to the function do not affect. */
final class Instructions {
  private Instructions() {}

  /** Each comes after those that dominate it. */
  static List<Instruction> of(Function function) {
    List<Instruction> all = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        all.add(each);
      }
    }
    return all;
  }
}
