package dev.tenon.aot.desugar;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * The implicit {@code equals} and {@code hashCode} of a record, with the JDK's results. Neither
 * compares two references, since a struct has no identity.
 */
record RecordMethods(InvokeDynamicInstruction site) {
  static final String BOOTSTRAP = "Ljava/lang/runtime/ObjectMethods;";

  private static final int THIS = 0;
  private static final int OTHER = 1;
  private static final int HASH_FACTOR = 31;

  void equality(CodeBuilder code) {
    Label unequal = code.newLabel();
    code.aload(OTHER).instanceOf(record()).ifeq(unequal);
    for (DirectMethodHandleDesc getter : getters()) {
      ClassDesc type = getter.invocationType().returnType();
      if (type.isPrimitive()) {
        get(get(code, THIS, getter), OTHER, getter)
            .invokestatic(Boxes.of(type), "compare", MethodTypeDesc.of(CD_int, type, type))
            .ifne(unequal);
      } else {
        Label present = code.newLabel();
        Label equal = code.newLabel();
        get(code, THIS, getter).ifnonnull(present);
        get(code, OTHER, getter).ifnonnull(unequal).goto_(equal).labelBinding(present);
        get(get(code, THIS, getter), OTHER, getter)
            .invokevirtual(CD_Object, "equals", MethodTypeDesc.of(CD_boolean, CD_Object))
            .ifeq(unequal)
            .labelBinding(equal);
      }
    }
    code.iconst_1().ireturn().labelBinding(unequal).iconst_0().ireturn();
  }

  void hash(CodeBuilder code) {
    code.iconst_0();
    for (DirectMethodHandleDesc getter : getters()) {
      ClassDesc type = getter.invocationType().returnType();
      get(code.loadConstant(HASH_FACTOR).imul(), THIS, getter);
      if (type.isPrimitive()) {
        code.invokestatic(Boxes.of(type), "hashCode", MethodTypeDesc.of(CD_int, type));
      } else {
        ClassDesc objects = ClassDesc.of("java.util.Objects");
        code.invokestatic(objects, "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
      }
      code.iadd();
    }
    code.ireturn();
  }

  private ClassDesc record() {
    return site.typeSymbol().parameterType(THIS);
  }

  /** They follow the record's class and the names of its components. */
  private List<DirectMethodHandleDesc> getters() {
    return site.bootstrapArgs().stream().skip(2).map(DirectMethodHandleDesc.class::cast).toList();
  }

  private CodeBuilder get(CodeBuilder code, int slot, DirectMethodHandleDesc getter) {
    return code.aload(slot)
        .checkcast(record())
        .getfield(record(), getter.methodName(), getter.invocationType().returnType());
  }
}
