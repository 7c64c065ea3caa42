package dev.tenon.interpreter;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import java.util.List;

/** One execution of an instruction: what a rule works with. */
record Step(Run run, Instruction instruction, List<Datum> operands) {
  Datum operand(int index) {
    return operands.get(index);
  }

  Datum last() {
    return operands.getLast();
  }

  long bits(int index) {
    return operand(index).bits();
  }

  int asInt(int index) {
    return operand(index).asInt();
  }

  boolean holds(int index) {
    return bits(index) == 1;
  }

  /** An operand that must not be null. */
  Instance object(int index) {
    Instance object = operand(index).object();
    if (object == null) {
      throw Stop.undefined("a reference is null");
    }
    return object;
  }

  /** The kind of the result. */
  Kind kind() {
    return instruction.kind();
  }

  /** These bits as the result, cut to its width. */
  Datum result(long bits) {
    return Datum.of(kind(), bits);
  }

  <T> T attribute(Class<T> type) {
    return instruction.attribute(type);
  }

  FrameState state() {
    return instruction.requiredState();
  }

  World world() {
    return run.world;
  }

  Heap heap() {
    return run.heap;
  }

  Trace trace() {
    return run.trace;
  }
}
