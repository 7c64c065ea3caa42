package dev.tenon.aot.lowering;

import dev.tenon.analysis.internal.ElementAccesses;
import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileField;
import dev.tenon.aot.model.Structs;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.aot.program.NativeProgram;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fields and elements: their addresses, and their loads and stores. */
final class Accesses {
  private final Builder builder;
  private final References references;
  private final Records records;
  private final NativeProgram program;

  Accesses(Builder builder, References references, Records records, NativeProgram program) {
    this.records = records;
    this.builder = builder;
    this.references = references;
    this.program = program;
  }

  /** No other thread can see an object with fields that may change, so none is volatile. */
  @Nullable Value field(Instruction java) {
    FileField field = java.attribute(FileField.class);
    if (java.op() == Op.FIELD_GET) {
      program.reads(field);
    }
    if (field.storage() == Storage.REF && field.holder().flatLayout() != null) {
      inline(java, Objects.requireNonNull(Structs.of(field.type())), Layout.offset(field));
      return null;
    }
    Access access = Access.plain(field.storage(), Layout.offset(field), Access.field(field));
    return transfer(java, access, builder.i64(0));
  }

  /** A struct within a struct lasts as long as that does. */
  private void inline(Instruction java, FlatLayout part, int offset) {
    Reference whole = references.of(java.operand(0));
    Value address = builder.op(Op.ADD, whole.address(), offset);
    if (java.op() == Op.FIELD_GET) {
      references.define(
          java, new Reference(address, whole.length(), references.klass(part.type())));
    } else {
      records.copy(part, references.of(java.operand(1)).address(), address);
    }
  }

  @Nullable Value element(Instruction java) {
    Storage element = java.attribute(Storage.class);
    Value result =
        transfer(java, Access.plain(element, 0, Access.element(element)), distance(java));
    if (java.kind() == Kind.REF && !java.type().exact()) {
      references.define(java, withClassOfRow(references.of(java), java.operand(0)));
    }
    return result;
  }

  /** C need not name the class of a matrix's rows, which follows from that of the matrix. */
  private Reference withClassOfRow(Reference element, Value array) {
    NativeCompilation compilation = (NativeCompilation) builder.function().compilation();
    JavaClass arrays =
        array.type().bound() instanceof FileClass bound && bound.isArray()
            ? bound
            : compilation.wellKnown("java.lang.Object").array();
    Value klass = element.klass();
    for (FileClass type : compilation.subtypesOf(arrays)) {
      FileClass row = Objects.requireNonNull(type.component());
      if (row.holdsOnlyPrimitives()) {
        Value isIt =
            builder.compare(Condition.EQ, references.of(array).klass(), references.klass(type));
        klass = builder.op(Op.SELECT, isIt, references.klass(row), klass);
      }
    }
    return new Reference(element.address(), element.length(), klass);
  }

  Value vector(Instruction java) {
    return ElementAccesses.vector(builder, java, base(java), 0);
  }

  /** Reads an array's bytes as a primitive of any type. */
  Value bytes(Instruction java) {
    Access given = java.attribute(Access.class);
    Access access = Access.plain(given.storage(), given.offset(), Access.ANY);
    return builder.emit(Op.LOAD, java.type(), access, null, base(java), java.operand(1));
  }

  Value place(Instruction java) {
    return builder.op(Op.TRUNC, builder.op(Op.ADD, base(java), distance(java)));
  }

  Value length(Instruction java) {
    return builder.refine(references.of(java.operand(0)).length(), java.type());
  }

  private Value base(Instruction java) {
    return references.of(java.operand(0)).address();
  }

  private Value distance(Instruction java) {
    return ElementAccesses.scaled(
        builder, java.operand(1), Layout.bytes(java.attribute(Storage.class)));
  }

  private @Nullable Value transfer(Instruction java, Access access, Value index) {
    Value base = base(java);
    Value last = java.operand(java.operandCount() - 1);
    if (java.kind() == Kind.REF) {
      references.define(java, references.load(base, index, access.offset(), access.alias()));
    } else if (java.kind() != Kind.VOID) {
      return builder.emit(Op.LOAD, java.type(), access, null, base, index);
    } else if (last.kind() == Kind.REF) {
      references.store(base, index, access.offset(), access.alias(), references.of(last));
    } else {
      builder.opWith(Op.STORE, access, base, index, last);
    }
    return null;
  }
}
