package dev.tenon.target.gcn.improve;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Constants;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vop1;
import dev.tenon.target.gcnisa.op.Vop2;
import dev.tenon.target.gcnisa.op.Vopc;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits operands to what the encodings take, by exchanging them, by the long form, or by a copy.
 *
 * <p>A vector instruction reads one SGPR or one literal over the <em>constant bus</em>, and a mask
 * counts as that. Inline constants are free. Only the first source of a short form can be a
 * literal, and its second must be a VGPR.
 */
final class Legalizing {
  /** The opcode that does the same with its first two sources exchanged. */
  private static final Map<Opcode, Opcode> EXCHANGED = new HashMap<>();

  private static final Map<Vopc.Test, Vopc.Test> MIRRORED =
      Map.of(
          Vopc.Test.LT, Vopc.Test.GT,
          Vopc.Test.GT, Vopc.Test.LT,
          Vopc.Test.LE, Vopc.Test.GE,
          Vopc.Test.GE, Vopc.Test.LE,
          Vopc.Test.NLT, Vopc.Test.NGT,
          Vopc.Test.NGT, Vopc.Test.NLT,
          Vopc.Test.NLE, Vopc.Test.NGE,
          Vopc.Test.NGE, Vopc.Test.NLE);

  static {
    Stream.of(
            Vop2.V_ADD_F32,
            Vop2.V_MUL_F32,
            Vop2.V_MIN_F32,
            Vop2.V_MAX_F32,
            Vop2.V_MUL_I32_I24,
            Vop2.V_MUL_U32_U24,
            Vop2.V_MIN_I32,
            Vop2.V_MAX_I32,
            Vop2.V_MIN_U32,
            Vop2.V_AND_B32,
            Vop2.V_OR_B32,
            Vop2.V_XOR_B32,
            Vop2.V_ADD_U32,
            Vop2.V_ADD_CO_U32,
            Vop2.V_ADDC_CO_U32)
        .forEach(opcode -> EXCHANGED.put(opcode, opcode));
    EXCHANGED.put(Vop2.V_SUB_F32, Vop2.V_SUBREV_F32);
    EXCHANGED.put(Vop2.V_SUB_U32, Vop2.V_SUBREV_U32);
    EXCHANGED.put(Vop2.V_SUB_CO_U32, Vop2.V_SUBREV_CO_U32);
    EXCHANGED.put(Vop2.V_SUBB_CO_U32, Vop2.V_SUBBREV_CO_U32);
  }

  private final Kernel kernel;
  private final Block block;

  private Legalizing(Kernel kernel, Block block) {
    this.kernel = kernel;
    this.block = block;
  }

  static void run(Kernel kernel) {
    for (Block block : kernel.blocks()) {
      Legalizing legalizing = new Legalizing(kernel, block);
      List<Instruction> all = List.copyOf(block.instructions());
      block.instructions().clear();
      for (Instruction at : all) {
        block.add(
            at.format().isValu()
                ? legalizing.vector(at)
                : at.format().isSalu() ? legalizing.scalar(at) : at);
      }
    }
  }

  /** It may have one literal, of 32 bits. */
  private Instruction scalar(Instruction at) {
    Operand literal = null;
    for (int i = 0; i < at.opcode().sources(); i++) {
      Operand source = at.operand(i);
      if (!source.isLiteral(typeOf(at, i))) {
        continue;
      }
      if (source.dwords() > 1 || (literal != null && !literal.equals(source))) {
        at.operands().set(i, copy(source, false, at));
      } else {
        literal = source;
      }
    }
    return at;
  }

  private Instruction vector(Instruction chosen) {
    Instruction at = withCarry(chosen);
    int sources = at.opcode().sources();
    Operand onBus = at.operands().size() > sources ? null : chooseForBus(at);
    for (int i = 0; i < sources; i++) {
      Operand source = at.operand(i);
      if (needsBus(at, i) && !source.equals(onBus)) {
        Collections.replaceAll(at.operands(), source, copy(source, true, at));
      }
    }
    if (at.format().isShortValu() && at.form() == Form.NATIVE) {
      boolean isModified = at.has(Modifier.NEG) || at.has(Modifier.ABS);
      if (!isModified && sources == 2 && at.operand(0).isVgpr() && !at.operand(1).isVgpr()) {
        at = exchanged(at);
      }
      if (isModified || (sources == 2 && !at.operand(1).isVgpr())) {
        at.form(Form.VOP3);
      }
    }
    boolean hasLiteral = onBus != null && onBus.isConstant();
    if (onBus != null && hasLiteral && (at.isVop3() || !fitsLiteral(onBus, typeOf(at, 0)))) {
      Collections.replaceAll(at.operands(), onBus, copy(onBus, false, at));
      hasLiteral = false;
    }
    int last = at.results().size() - 1;
    if ((hasLiteral || at.form() == Form.SDWA)
        && at.opcode().results().get(last).role() == Role.MASK) {
      at.results().set(last, at.result(last).at(Register.VCC));
    }
    return at;
  }

  /** The first chips have no sum or difference without a carry. */
  private Instruction withCarry(Instruction at) {
    if (at.opcode().existsOn(kernel.chip())) {
      return at;
    }
    Instruction carrying =
        at.withOpcode(at.opcode() == Vop2.V_SUB_U32 ? Vop2.V_SUB_CO_U32 : Vop2.V_ADD_CO_U32);
    carrying.results().add(Operand.of(kernel.newTemp(RegClass.LANE_MASK)));
    return carrying;
  }

  /**
   * The newest SGPR, since a copy of an older one or of a literal is likelier to leave its loop.
   */
  private static @Nullable Operand chooseForBus(Instruction at) {
    return IntStream.range(0, at.opcode().sources())
        .filter(i -> needsBus(at, i))
        .mapToObj(at::operand)
        .max(Comparator.comparingInt(each -> each.isTemp() ? each.temp().id() : -1))
        .orElse(null);
  }

  private static boolean needsBus(Instruction at, int source) {
    return at.operand(source).isSgpr() || at.operand(source).isLiteral(typeOf(at, source));
  }

  private static boolean fitsLiteral(Operand constant, ValueType type) {
    return constant.dwords() == 1
        || (type == ValueType.F64 && Constants.fitLiteral(constant.bits(), type));
  }

  private static ValueType typeOf(Instruction at, int operand) {
    return at.opcode().operands().get(operand).type();
  }

  private static Instruction exchanged(Instruction at) {
    Opcode opcode =
        at.opcode() instanceof Vopc compare && compare.test() != Vopc.Test.CLASS
            ? Vopc.of(MIRRORED.getOrDefault(compare.test(), compare.test()), compare.type())
            : EXCHANGED.get(at.opcode());
    if (opcode == null) {
      return at;
    }
    Instruction exchanged = at.withOpcode(opcode);
    Collections.swap(exchanged.operands(), 0, 1);
    return exchanged;
  }

  private Operand copy(Operand value, boolean vector, Instruction user) {
    Operand copy =
        Operand.of(
            kernel.newTemp(
                vector ? RegClass.vector(value.dwords()) : RegClass.scalar(value.dwords())));
    List<Operand> parts =
        value.isConstant() && value.dwords() > 1
            ? List.of(
                Operand.constant((int) value.bits()),
                Operand.constant((int) (value.bits() >> Integer.SIZE)))
            : List.of(value);
    Opcode opcode =
        value.dwords() > 1 ? Pseudo.P_CREATE_VECTOR : vector ? Vop1.V_MOV_B32 : Sop1.S_MOV_B32;
    block.add(new Instruction(opcode, List.of(copy), parts).source(user.source()));
    return copy;
  }
}
