package dev.tenon.itests.fuzz.bytecode;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.NewObjectInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.TypeCheckInstruction;
import java.util.List;
import java.util.Locale;

/** Shows a generated class. Unlike javap it needs no file, and leaves the constant pool out. */
final class Listing {
  private Listing() {}

  static String of(byte[] bytes) {
    StringBuilder text = new StringBuilder();
    for (MethodModel method : ClassFile.of().parse(bytes).methods()) {
      text.append(method.methodName()).append(method.methodType()).append('\n');
      CodeAttribute code = (CodeAttribute) method.code().orElseThrow();
      int index = 0;
      String line = "";
      for (CodeElement element : code) {
        if (element instanceof LineNumber number) {
          line = "  // line " + number.line();
        } else if (element instanceof Instruction instruction) {
          String name = instruction.opcode().name().toLowerCase(Locale.ROOT);
          String operands = instruction.sizeInBytes() == 1 ? "" : " " + operands(instruction, code);
          text.append("  " + index + ": " + name + operands + line + "\n");
          index += instruction.sizeInBytes();
          line = "";
        }
      }
      for (ExceptionCatch entry : code.exceptionHandlers()) {
        text.append(
            "  from %d to %d, %s goes to %d\n"
                .formatted(
                    code.labelToBci(entry.tryStart()),
                    code.labelToBci(entry.tryEnd()),
                    entry.catchType().map(type -> type.asInternalName()).orElse("anything"),
                    code.labelToBci(entry.handler())));
      }
    }
    return text.toString();
  }

  private static Object operands(Instruction instruction, CodeAttribute code) {
    return switch (instruction) {
      case LoadInstruction load -> load.slot();
      case StoreInstruction store -> store.slot();
      case RetInstruction ret -> ret.slot();
      case IncrementInstruction increment -> increment.slot() + " " + increment.constant();
      case ConstantInstruction constant -> constant.constantValue();
      case BranchInstruction branch -> code.labelToBci(branch.target());
      case JsrInstruction jsr -> code.labelToBci(jsr.target());
      case FieldInstruction field -> field.name();
      case InvokeInstruction call -> call.name().stringValue() + call.type();
      case NewObjectInstruction allocation -> allocation.className().asInternalName();
      case TypeCheckInstruction test -> test.type().asInternalName();
      case TableSwitchInstruction table ->
          cases(table.cases(), code) + " else " + code.labelToBci(table.defaultTarget());
      case LookupSwitchInstruction lookup ->
          cases(lookup.cases(), code) + " else " + code.labelToBci(lookup.defaultTarget());
      default -> instruction;
    };
  }

  private static List<String> cases(List<SwitchCase> cases, CodeAttribute code) {
    return cases.stream()
        .map(each -> each.caseValue() + ": " + code.labelToBci(each.target()))
        .toList();
  }
}
