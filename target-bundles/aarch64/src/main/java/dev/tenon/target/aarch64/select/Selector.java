package dev.tenon.target.aarch64.select;

import dev.tenon.codegen.select.BranchTest;
import dev.tenon.codegen.select.CpuSelector;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Binary;
import dev.tenon.target.aarch64.asm.ConditionCode;
import dev.tenon.target.aarch64.asm.Floating;
import dev.tenon.target.aarch64.asm.Multiply;
import dev.tenon.target.aarch64.asm.Plain;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Unary;
import dev.tenon.target.aarch64.emit.Emitter;
import dev.tenon.target.aarch64.link.FunctionLinkage;

/** The table that sends each op to its rule. */
public final class Selector extends CpuSelector<Emitter, Draft> {
  private final Features features;
  private final Pairs pairs = new Pairs();

  /** The rules for one function. */
  public Selector(Selection selection, Features features, FunctionLinkage linkage) {
    super(selection, linkage);
    this.features = features;
  }

  /** Whether there is a rule for the op. A remainder is best a quotient and an {@code msub}. */
  public static boolean supports(Op op) {
    return switch (op) {
      case REM, UREM, REFINE, EXTENSION -> false;
      default -> op.level() != Op.Level.JAVA;
    };
  }

  @Override
  protected Draft draft(Instruction root) {
    return new Draft(selection, features, root);
  }

  @Override
  protected BranchTest<Emitter> test(Draft draft, Value truth) {
    return Flags.of(draft, truth);
  }

  @Override
  protected Register resultRegister(Kind kind) {
    return kind.isFloat() ? Register.V0 : Register.R0;
  }

  @Override
  protected void extend(Emitter out, Storage storage, int register) {
    BitRules.extend(out.asm(), storage, Register.of(register), Register.of(register));
  }

  @Override
  protected void selectOther(Instruction root) {
    Draft draft = draft(root);
    switch (root.op()) {
      case ADD, SUB, NEG -> IntegerRules.sum(draft, root);
      case OR, XOR -> IntegerRules.logic(draft, root);
      case AND -> {
        if (!MemoryRules.loadMasked(draft, root) && !BitRules.masksShift(draft, root)) {
          IntegerRules.logic(draft, root);
        }
      }
      case MUL -> IntegerRules.product(draft, root, null, false);
      case MUL_HIGH -> IntegerRules.highProduct(draft, root, Binary.SMULH, Multiply.SMADDL);
      case UMUL_HIGH -> IntegerRules.highProduct(draft, root, Binary.UMULH, Multiply.UMADDL);
      case DIV -> IntegerRules.binary(draft, root, Binary.SDIV);
      case UDIV -> IntegerRules.binary(draft, root, Binary.UDIV);
      case ABS -> ChoiceRules.magnitude(draft, root);
      case MIN -> ChoiceRules.extremum(draft, root, ConditionCode.LT);
      case MAX -> ChoiceRules.extremum(draft, root, ConditionCode.GT);
      case SHL -> BitRules.shift(draft, root, Shift.LSL);
      case SHR -> BitRules.shift(draft, root, Shift.ASR);
      case USHR -> BitRules.shift(draft, root, Shift.LSR);
      case ROTATE_LEFT -> BitRules.rotate(draft, root);
      case BIT_COUNT -> BitRules.count(draft, root.operand(0));
      case LEADING_ZEROS -> BitRules.unary(draft, root.operand(0), Unary.CLZ);
      case TRAILING_ZEROS -> BitRules.unary(draft, root.operand(0), Unary.RBIT, Unary.CLZ);
      case REVERSE_BYTES -> BitRules.unary(draft, root.operand(0), Unary.REV);
      case SEXT8 -> BitRules.extend(draft, root.operand(0), Storage.BYTE);
      case SEXT16 -> BitRules.extend(draft, root.operand(0), Storage.SHORT);
      case TRUNC -> BitRules.truncate(draft, root.operand(0));
      case SEXT -> {
        if (!MemoryRules.loadExtended(draft, pairs, root.operand(0))) {
          BitRules.widen(draft, root.operand(0));
        }
      }
      case ZEXT, ADDRESS_OF, OBJECT_AT, FROM_BOOL -> draft.retype(root.operand(0));

      case FADD -> FloatRules.compute(draft, root, Floating.FADD);
      case FSUB -> FloatRules.compute(draft, root, Floating.FSUB);
      case FMUL -> FloatRules.compute(draft, root, Floating.FMUL);
      case FDIV -> FloatRules.compute(draft, root, Floating.FDIV);
      case FMIN -> FloatRules.compute(draft, root, Floating.FMIN);
      case FMAX -> FloatRules.compute(draft, root, Floating.FMAX);
      case FNEG -> FloatRules.compute(draft, root, Floating.FNEG);
      case FABS -> FloatRules.compute(draft, root, Floating.FABS);
      case SQRT -> FloatRules.compute(draft, root, Floating.FSQRT);
      case FLOOR -> FloatRules.compute(draft, root, Floating.FRINTM);
      case CEIL -> FloatRules.compute(draft, root, Floating.FRINTP);
      case RINT -> FloatRules.compute(draft, root, Floating.FRINTN);
      case FMA -> FloatRules.fusedMultiplyAdd(draft, root);
      case FCONVERT, TO_FLOAT, TO_INT, BITCAST -> FloatRules.convert(draft, root);

      case LOAD, VECTOR_LOAD -> MemoryRules.load(draft, pairs, root);
      case STORE, VECTOR_STORE -> MemoryRules.store(draft, pairs, root);
      case COMPRESS -> MemoryRules.compress(draft, root);
      case DECOMPRESS -> MemoryRules.decompress(draft, root);
      case FRAME_ADDRESS -> MemoryRules.frameAddress(draft, root.attribute(FrameArea.class));
      case CAS -> OrderRules.compareAndSwap(draft, root);
      case SWAP, FETCH_ADD -> OrderRules.exchange(draft, root);
      case FENCE -> OrderRules.fence(draft, root);
      case SPIN_WAIT -> draft.writes(out -> out.asm().plain(Plain.YIELD));

      case CMP -> ChoiceRules.materialize(draft, root);
      case SELECT -> ChoiceRules.select(draft, root);
      case TABLE -> ChoiceRules.table(draft, root);
      default -> Vectors.select(draft, root);
    }
  }

  static IllegalArgumentException unsupported(Instruction instruction) {
    return new IllegalArgumentException(
        "aarch64 cannot select " + instruction.op().mnemonic() + " (" + instruction + ")");
  }
}
