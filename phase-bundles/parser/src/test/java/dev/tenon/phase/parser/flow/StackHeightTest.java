package dev.tenon.phase.parser.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ArrayLoadInstruction;
import java.lang.classfile.instruction.ArrayStoreInstruction;
import java.lang.classfile.instruction.ConvertInstruction;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The table of effects against what each opcode's name and types imply. */
class StackHeightTest {
  @Test
  void everyFixedEffectIsRight() {
    for (Opcode opcode : Opcode.values()) {
      Integer expected = opcode.isWide() ? null : expected(opcode);
      if (expected != null) {
        assertEquals(expected, StackHeight.fixedEffect(opcode), opcode.name());
      }
    }
  }

  private static @Nullable Integer expected(Opcode opcode) {
    String name = opcode.name();
    int width = name.matches("LDC2_W|[LD](?!DC).*") ? 2 : 1;
    return switch (opcode.kind()) {
      case CONSTANT, LOAD -> width;
      case STORE -> -width;
      case ARRAY_LOAD -> ArrayLoadInstruction.of(opcode).typeKind().slotSize() - 2;
      case ARRAY_STORE -> -ArrayStoreInstruction.of(opcode).typeKind().slotSize() - 2;
      case STACK ->
          opcode == Opcode.SWAP
              ? 0
              : (name.startsWith("POP") ? -1 : 1) * (name.matches("...2.*") ? 2 : 1);
      case CONVERT ->
          ConvertInstruction.of(opcode).toType().slotSize()
              - ConvertInstruction.of(opcode).fromType().slotSize();
      case OPERATOR -> operator(name, OperatorInstruction.of(opcode).typeKind().slotSize());
      case BRANCH -> name.startsWith("GOTO") ? 0 : name.contains("CMP") ? -2 : -1;
      case RETURN -> -ReturnInstruction.of(opcode).typeKind().slotSize();
      case NEW_OBJECT, DISCONTINUED_JSR -> 1;
      case TABLE_SWITCH, LOOKUP_SWITCH, MONITOR, THROW_EXCEPTION -> -1;
      case FIELD_ACCESS, INVOKE, INVOKE_DYNAMIC, NEW_MULTI_ARRAY -> null;
      default -> 0;
    };
  }

  private static int operator(String name, int width) {
    if (name.matches(".NEG|ARRAYLENGTH")) {
      return 0;
    }
    return name.contains("CMP") ? 1 - 2 * width : name.contains("SH") ? -1 : -width;
  }
}
