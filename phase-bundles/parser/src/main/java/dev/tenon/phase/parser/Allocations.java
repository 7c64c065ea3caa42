package dev.tenon.phase.parser;

import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import java.lang.classfile.Opcode;
import org.jspecify.annotations.Nullable;

/** New objects and arrays. */
final class Allocations {
  /** By the operand of {@code newarray}, which starts at four. */
  private static final String[] PRIMITIVES = {
    "boolean", "char", "float", "double", "byte", "short", "int", "long"
  };

  private Allocations() {}

  static void instance(Parse parse) {
    JavaClass type = parse.bytecode.classAt(parse.bci());
    if (type == null || !type.isInstantiable()) {
      parse.unresolved();
    } else if (Checks.initialized(parse, type)) {
      parse.frame.push(parse.builder.emit(Op.NEW, Type.exactly(type), type, parse.state()));
    }
  }

  static void array(Parse parse, Opcode opcode) {
    JavaClass type = arrayClass(parse, parse.bci());
    if (type == null) {
      parse.unresolved();
      return;
    }
    int count = opcode == Opcode.MULTIANEWARRAY ? parse.code.u1(parse.bci() + 3) : 1;
    Value[] lengths = new Value[count];
    for (int i = 0; i < count; i++) {
      if (!Checks.size(parse, count - i)) {
        return;
      }
      lengths[i] = parse.frame.peek(count - i);
    }
    Op op = count == 1 ? Op.NEW_ARRAY : Op.NEW_MULTI_ARRAY;
    Value array = parse.builder.emit(op, Type.exactly(type), type, parse.state(), lengths);
    parse.frame.drop(count);
    parse.frame.push(array);
  }

  /** The class of the array that an instruction makes, or null if that is not resolved. */
  static @Nullable JavaClass arrayClass(Parse parse, int bci) {
    Opcode opcode = parse.code.opcode(bci);
    if (opcode == Opcode.NEWARRAY) {
      return parse.compilation.wellKnown(PRIMITIVES[parse.code.u1(bci + 1) - 4]).array();
    }
    JavaClass named = parse.bytecode.classAt(bci);
    return named == null || opcode == Opcode.MULTIANEWARRAY ? named : named.array();
  }
}
