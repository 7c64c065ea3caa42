package dev.tenon.phase.parser;

import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.lang.classfile.Opcode;

/** Reads and writes of fields. The ordering of a volatile one is implied by the field. */
final class Fields {
  private Fields() {}

  static void access(Parse parse, Opcode opcode) {
    JavaField field = parse.bytecode.fieldAt(parse.bci());
    if (field == null) {
      parse.unresolved();
      return;
    }
    boolean writes = opcode == Opcode.PUTFIELD || opcode == Opcode.PUTSTATIC;
    boolean passed =
        field.isStatic()
            ? Checks.initialized(parse, field.holder())
            : Checks.nonNull(parse, 1 + (writes ? field.storage().slots() : 0));
    if (passed && writes && parse.compilation.layouts().isNullFree(field)) {
      passed = Checks.nonNull(parse, 1);
    }
    if (passed && writes) {
      write(parse, field);
    } else if (passed) {
      read(parse, field);
    }
  }

  private static void read(Parse parse, JavaField field) {
    Storage storage = field.storage();
    Type type = storage == Storage.REF ? Type.declared(storage, field.type()) : Type.of(storage);
    if (storage == Storage.REF && parse.compilation.layouts().isNullFree(field)) {
      type = type.withNullness(Type.Nullness.NEVER);
    }
    Value[] operands = field.isStatic() ? new Value[0] : new Value[] {parse.frame.pop()};
    parse.frame.push(parse.builder.emit(Op.FIELD_GET, type, field, null, operands));
  }

  private static void write(Parse parse, JavaField field) {
    Value value = parse.frame.pop();
    if (field.storage() == Storage.BOOLEAN) {
      value = Arithmetic.narrow(parse.builder, value, Storage.BOOLEAN);
    }
    if (field.isStatic()) {
      parse.builder.opWith(Op.FIELD_SET, field, value);
    } else {
      parse.builder.opWith(Op.FIELD_SET, field, parse.frame.pop(), value);
      parse.wroteFinal |= field.isFinal() || field.isStable();
    }
  }
}
