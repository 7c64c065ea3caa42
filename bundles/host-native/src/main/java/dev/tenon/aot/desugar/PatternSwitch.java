package dev.tenon.aot.desugar;

import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Enum;
import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * A switch as {@link java.lang.runtime.SwitchBootstraps} specifies it. Given a selector and an
 * index, it finds the first label from there on that matches: -1 for null, and the number of labels
 * for none.
 */
record PatternSwitch(InvokeDynamicInstruction site) {
  static final String BOOTSTRAP = "Ljava/lang/runtime/SwitchBootstraps;";

  private static final int SELECTOR = 0;
  private static final int RESTART = 1;

  /** Whether it does without primitive patterns, which are a preview feature. */
  static boolean isSimple(InvokeDynamicInstruction site) {
    return !site.typeSymbol().parameterType(SELECTOR).isPrimitive()
        && site.bootstrapArgs().stream().allMatch(PatternSwitch::isSimple);
  }

  private static boolean isSimple(ConstantDesc label) {
    return switch (label) {
      case ClassDesc type -> !type.isPrimitive();
      case String _, Integer _ -> true;
      case DynamicConstantDesc<?> made -> made.constantType().displayName().equals("Enum$EnumDesc");
      default -> false;
    };
  }

  void body(CodeBuilder code) {
    Label present = code.newLabel();
    code.aload(SELECTOR).ifnonnull(present).iconst_m1().ireturn().labelBinding(present);
    List<ConstantDesc> labels = site.bootstrapArgs();
    for (int i = 0; i < labels.size(); i++) {
      Label next = code.newLabel();
      code.iload(RESTART).loadConstant(i).if_icmpgt(next);
      test(code, labels.get(i), next);
      code.loadConstant(i).ireturn().labelBinding(next);
    }
    code.loadConstant(labels.size()).ireturn();
  }

  /** Goes on if the label matches. */
  private void test(CodeBuilder code, ConstantDesc label, Label otherwise) {
    switch (label) {
      case ClassDesc type -> code.aload(SELECTOR).instanceOf(type).ifeq(otherwise);
      case String name when site.name().equalsString("enumSwitch") ->
          testName(code, name, otherwise);
      case String text ->
          code.ldc(text)
              .aload(SELECTOR)
              .invokevirtual(CD_String, "equals", MethodTypeDesc.of(CD_boolean, CD_Object))
              .ifeq(otherwise);
      case Integer number -> {
        Label character = code.newLabel();
        Label matched = code.newLabel();
        testValue(code, CD_Number, number, character);
        code.goto_(matched).labelBinding(character);
        testValue(code, CD_Character, number, otherwise);
        code.labelBinding(matched);
      }
      default -> {
        // It stands for EnumDesc.of(ClassDesc.of(className), name).
        DynamicConstantDesc<?> constant = (DynamicConstantDesc<?>) label;
        DynamicConstantDesc<?> type = (DynamicConstantDesc<?>) constant.bootstrapArgs()[1];
        test(code, ClassDesc.of((String) type.bootstrapArgs()[1]), otherwise);
        testName(code, (String) constant.bootstrapArgs()[2], otherwise);
      }
    }
  }

  /** The enum need not have such a constant any longer. Both names are literals, so interned. */
  private static void testName(CodeBuilder code, String name, Label otherwise) {
    code.aload(SELECTOR)
        .checkcast(CD_Enum)
        .invokevirtual(CD_Enum, "name", MethodTypeDesc.of(CD_String))
        .ldc(name)
        .if_acmpne(otherwise);
  }

  private static void testValue(CodeBuilder code, ClassDesc box, int value, Label otherwise) {
    code.aload(SELECTOR).instanceOf(box).ifeq(otherwise).aload(SELECTOR).checkcast(box);
    Boxes.convert(code, box, CD_int);
    code.loadConstant(value).if_icmpne(otherwise);
  }
}
