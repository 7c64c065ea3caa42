package dev.tenon.ir;

import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;

/** A bytecode index, with the chain of inlined calls that leads to it. */
public record Position(JavaMethod method, int bci, @Nullable Position caller) {
  /** How many inlined calls lie between the compiled method and this one. */
  public int depth() {
    int depth = 0;
    for (Position outer = caller; outer != null; outer = outer.caller) {
      depth++;
    }
    return depth;
  }

  @Override
  public String toString() {
    return method.fullName() + "@" + bci;
  }
}
