package dev.tenon.aot.desugar;

import static java.lang.constant.ConstantDescs.CD_Boolean;
import static java.lang.constant.ConstantDescs.CD_Byte;
import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Short;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** Writes the conversions between primitives and their boxes. */
final class Boxes {
  private static final String PRIMITIVES = "ZCBSIJFD";

  private static final List<ClassDesc> CLASSES =
      List.of(
          CD_Boolean, CD_Character, CD_Byte, CD_Short, CD_Integer, CD_Long, CD_Float, CD_Double);

  private Boxes() {}

  static ClassDesc of(ClassDesc primitive) {
    return CLASSES.get(PRIMITIVES.indexOf(primitive.descriptorString()));
  }

  /** Converts the top of the stack. Between references, that is left to the caller. */
  static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (from.isPrimitive() && to.isPrimitive()) {
      code.conversion(TypeKind.from(from).asLoadable(), TypeKind.from(to).asLoadable());
    } else if (from.isPrimitive()) {
      code.invokestatic(of(from), "valueOf", MethodTypeDesc.of(of(from), from));
    } else if (to.isPrimitive() && CLASSES.contains(from)) {
      ClassDesc held = ClassDesc.ofDescriptor("" + PRIMITIVES.charAt(CLASSES.indexOf(from)));
      unbox(code, from, held);
      convert(code, held, to);
    } else if (to.isPrimitive()) {
      ClassDesc box = of(to).equals(CD_Boolean) || of(to).equals(CD_Character) ? of(to) : CD_Number;
      unbox(code.checkcast(box), box, to);
    }
  }

  private static void unbox(CodeBuilder code, ClassDesc box, ClassDesc primitive) {
    code.invokevirtual(box, primitive.displayName() + "Value", MethodTypeDesc.of(primitive));
  }
}
