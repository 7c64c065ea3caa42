package dev.tenon.aot.lowering;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/** A function of the program or of the C library. None throws: failures are codes. */
record Symbol(String name) implements Callee {
  @Override
  public boolean mayThrow() {
    return false;
  }

  Value call(Builder builder, Type result, Value... arguments) {
    return builder.append(Op.CALL, result, this, null, arguments);
  }
}
