package dev.tenon.itests.fuzz.bytecode;

import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.List;

/** What a local or an operand holds, as finely as the verifier needs to know. */
enum Type {
  INT(ConstantDescs.CD_int),
  LONG(ConstantDescs.CD_long),
  FLOAT(ConstantDescs.CD_float),
  DOUBLE(ConstantDescs.CD_double),
  CELL(ClassDesc.of("fuzzing.Cell")),
  ARRAY(ConstantDescs.CD_int.arrayType()),
  OBJECT(ConstantDescs.CD_Object),
  THROWABLE(ConstantDescs.CD_Throwable);

  static final List<Type> NUMBERS = List.of(INT, LONG, FLOAT, DOUBLE);

  @SuppressWarnings("ImmutableEnumChecker") // A descriptor is immutable.
  final ClassDesc descriptor;

  Type(ClassDesc descriptor) {
    this.descriptor = descriptor;
  }

  TypeKind kind() {
    return TypeKind.from(descriptor);
  }

  int size() {
    return kind().slotSize();
  }
}
