package dev.tenon.ir;

import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;

/** A bytecode index, with the chain of inlined calls that leads to it. */
public record Position(JavaMethod method, int bci, @Nullable Position caller) {
  @Override
  public String toString() {
    return method.fullName() + "@" + bci;
  }
}
