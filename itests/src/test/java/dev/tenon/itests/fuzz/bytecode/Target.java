package dev.tenon.itests.fuzz.bytecode;

import java.lang.classfile.Label;
import java.util.List;

/** A label, and the frame that every path to it must bring. */
record Target(Label label, Frame frame) {
  boolean canHandle() {
    return frame.stack.equals(List.of(Type.THROWABLE));
  }
}
