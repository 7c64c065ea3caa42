package dev.tenon.itests.fuzz.bytecode;

import dev.tenon.itests.fuzz.Choices;
import dev.tenon.itests.fuzz.Program;
import dev.tenon.itests.fuzz.ProgramGenerator;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Writes bytecode that verifies, but that javac would never write. See {@link Flow} for how.
 *
 * <p>The classes are of Java 5, the last version that may have subroutines and needs no stack maps.
 * Besides the entry there are up to two methods for it to call, which return any int as a boolean,
 * byte, char or short. Their heap is {@code fuzzing.Cell}.
 */
public final class BytecodeGenerator implements ProgramGenerator {
  private static final int PUBLIC_STATIC = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;
  private static final String PARAMETERS = "(IIJDZ)";
  private static final List<String> RESULTS = List.of("J", "I", "Z", "B", "C", "S");

  @Override
  public String name() {
    return "bytecode";
  }

  @Override
  public List<Program> generate(List<Order> orders) {
    return orders.stream().map(BytecodeGenerator::program).toList();
  }

  private static Program program(Order order) {
    ClassDesc self = ClassDesc.of(order.name());
    byte[] bytes = ClassFile.of().build(self, builder -> members(builder, self, order.choices()));
    return new Program(order.name(), Listing.of(bytes), Map.of(order.name(), bytes));
  }

  private static void members(ClassBuilder builder, ClassDesc self, Choices choices) {
    builder.withVersion(ClassFile.JAVA_5_VERSION, 0).withFlags(ClassFile.ACC_PUBLIC);
    List<DirectMethodHandleDesc> callees = new ArrayList<>();
    choices.repeat(
        "method",
        1,
        2,
        () -> {
          String name = "callee" + callees.size();
          String result = choices.pick(RESULTS);
          MethodTypeDesc type = MethodTypeDesc.ofDescriptor(PARAMETERS + result);
          int flags = PUBLIC_STATIC | (choices.chance(15) ? ClassFile.ACC_SYNCHRONIZED : 0);
          builder.withMethodBody(
              name, type, flags, code -> body(code, choices, List.of(), 4, 6, result.equals("J")));
          callees.add(
              MethodHandleDesc.ofMethod(DirectMethodHandleDesc.Kind.STATIC, self, name, type));
        });
    builder.withMethodBody(
        "run",
        MethodTypeDesc.ofDescriptor(PARAMETERS + "J"),
        PUBLIC_STATIC,
        code -> body(code, choices, callees, 36, 100, true));
    MethodTypeDesc checksum = MethodTypeDesc.ofDescriptor("()J");
    builder.withMethodBody(
        "state",
        checksum,
        PUBLIC_STATIC,
        code -> code.invokestatic(Type.CELL.descriptor, "state", checksum).lreturn());
  }

  private static void body(
      CodeBuilder code,
      Choices choices,
      List<DirectMethodHandleDesc> callees,
      int statements,
      int fuel,
      boolean returnsLong) {
    code.lload(Emitter.C).lstore(Emitter.SUM).loadConstant(fuel).istore(Emitter.FUEL);
    Emitter out = new Emitter(code, choices);
    new Flow(out, callees).body(statements);
    code.lload(Emitter.SUM);
    if (returnsLong) {
      code.lreturn();
    } else {
      code.l2i().ireturn();
    }
    out.writeExceptionTable();
  }
}
