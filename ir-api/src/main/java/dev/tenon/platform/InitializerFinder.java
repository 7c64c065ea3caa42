package dev.tenon.platform;

import dev.tenon.ir.Instruction;
import dev.tenon.plugin.Context;
import java.util.List;

/**
 * A role of phases that know where a new object need not be cleared. The host asks while it lowers,
 * so that no phase can come between the answer and its use.
 */
public interface InitializerFinder {
  /**
   * The writes that fill a {@code new} or {@code new_array} before anybody can look at it, in their
   * order. They follow it in its block. Up to the last of them there is no frame state, no read of
   * the object, and no use that lets it escape.
   *
   * @return stores to fields and to elements at constant indexes; or else just one {@code
   *     array_copy}, from another array to the start of this one, which has not been written before
   */
  List<Instruction> initializers(Instruction allocation, Context context);
}
