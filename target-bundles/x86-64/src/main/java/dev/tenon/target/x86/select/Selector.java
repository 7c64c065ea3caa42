package dev.tenon.target.x86.select;

import dev.tenon.codegen.select.BranchTest;
import dev.tenon.codegen.select.CpuSelector;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Atomic;
import dev.tenon.target.x86.asm.Bmi;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Plain;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Sse;
import dev.tenon.target.x86.asm.Unary;
import dev.tenon.target.x86.emit.Emitter;
import dev.tenon.target.x86.link.FunctionLinkage;

/** The table that sends each op to its rule. */
public final class Selector extends CpuSelector<Emitter, Draft> {
  private final Features features;

  /** The rules for one function. */
  public Selector(Selection selection, Features features, FunctionLinkage linkage) {
    super(selection, linkage);
    this.features = features;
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
    return kind.isFloat() ? Register.XMM0 : Register.RAX;
  }

  @Override
  protected void extend(Emitter out, Storage storage, int register) {
    MemoryRules.read(out.asm(), storage, Register.of(register), Register.of(register));
  }

  @Override
  protected void selectOther(Instruction root) {
    if (!features.supports(root.op())) {
      throw unsupported(root);
    }
    if (root.op().isVectorArithmetic() || root.op().isVectorAccess()) {
      Vectors.select(new Terms(selection, features, root), root);
      return;
    }
    Draft draft = draft(root);
    switch (root.op()) {
      case ADD, SUB, MUL, AND, OR, XOR -> IntegerRules.binary(draft, root);
      case NEG, ABS, REVERSE_BYTES -> IntegerRules.unary(draft, root);
      case MIN -> IntegerRules.extremum(draft, root, Condition.GREATER);
      case MAX -> IntegerRules.extremum(draft, root, Condition.LESS);
      case SHL -> IntegerRules.shift(draft, root, Shift.SHL, Bmi.SHLX);
      case SHR -> IntegerRules.shift(draft, root, Shift.SAR, Bmi.SARX);
      case USHR -> IntegerRules.shift(draft, root, Shift.SHR, Bmi.SHRX);
      case ROTATE_LEFT -> IntegerRules.shift(draft, root, Shift.ROL, null);
      case BIT_COUNT -> IntegerRules.count(draft, Compute.POPCNT, root.operand(0));
      case LEADING_ZEROS -> IntegerRules.count(draft, Compute.LZCNT, root.operand(0));
      case TRAILING_ZEROS -> IntegerRules.count(draft, Compute.TZCNT, root.operand(0));
      case SEXT8 -> IntegerRules.extend(draft, Compute.MOVSX_BYTE, Size.BYTE, root.operand(0));
      case SEXT16 -> IntegerRules.extend(draft, Compute.MOVSX_WORD, Size.WORD, root.operand(0));
      case SEXT, ZEXT -> IntegerRules.widen(draft, root);
      case TRUNC -> IntegerRules.truncate(draft, root.operand(0));
      case ADDRESS_OF, OBJECT_AT, FROM_BOOL -> IntegerRules.retype(draft, root.operand(0));
      case MUL_HIGH -> WideRules.multiplyHigh(draft, root, Unary.IMUL);
      case UMUL_HIGH -> WideRules.multiplyHigh(draft, root, Unary.MUL);
      case DIV, REM, UDIV, UREM -> WideRules.divide(draft, root);

      case FADD -> FloatRules.binary(draft, root, Sse.ADDSS, Sse.ADDSD);
      case FSUB -> FloatRules.binary(draft, root, Sse.SUBSS, Sse.SUBSD);
      case FMUL -> FloatRules.binary(draft, root, Sse.MULSS, Sse.MULSD);
      case FDIV -> FloatRules.binary(draft, root, Sse.DIVSS, Sse.DIVSD);
      case FMIN -> FloatRules.extreme(draft, root, Sse.MINSS, Sse.MINSD, Sse.ORPS);
      case FMAX -> FloatRules.extreme(draft, root, Sse.MAXSS, Sse.MAXSD, Sse.ANDPS);
      case FNEG, FABS -> FloatRules.sign(draft, root);
      case FMA -> FloatRules.fusedMultiplyAdd(draft, root);
      case SQRT -> FloatRules.unary(draft, root.operand(0), Sse.SQRTSS, Sse.SQRTSD);
      case FCONVERT -> FloatRules.unary(draft, root.operand(0), Sse.CVTSS2SD, Sse.CVTSD2SS);
      case FLOOR -> FloatRules.round(draft, root.operand(0), FloatRules.ROUND_DOWN);
      case CEIL -> FloatRules.round(draft, root.operand(0), FloatRules.ROUND_UP);
      case RINT -> FloatRules.round(draft, root.operand(0), FloatRules.ROUND_TO_EVEN);
      case TO_FLOAT -> FloatRules.toFloat(draft, root);
      case TO_INT -> FloatRules.toInteger(draft, root);
      case BITCAST -> FloatRules.bitcast(draft, root);

      case LOAD -> MemoryRules.load(draft, root);
      case STORE -> MemoryRules.store(draft, root);
      case CAS -> MemoryRules.compareAndSwap(draft, root);
      case SWAP -> MemoryRules.exchange(draft, root, Atomic.XCHG);
      case FETCH_ADD -> MemoryRules.exchange(draft, root, Atomic.XADD);
      case FENCE -> MemoryRules.fence(draft, root.attribute(Ordering.class));
      case SPIN_WAIT -> draft.writes(out -> out.asm().plain(Plain.PAUSE));
      case COMPRESS -> MemoryRules.compress(draft, root);
      case DECOMPRESS -> MemoryRules.decompress(draft, root);
      case FRAME_ADDRESS -> MemoryRules.frameAddress(draft, root.attribute(FrameArea.class));

      case CMP -> ControlRules.materialize(draft, root);
      case SELECT -> ControlRules.select(draft, root);
      case TABLE -> ControlRules.table(draft, root);
      default -> throw unsupported(root);
    }
  }

  static IllegalArgumentException unsupported(Instruction instruction) {
    return new IllegalArgumentException(
        "x86-64 cannot select " + instruction.op().mnemonic() + " (" + instruction + ")");
  }
}
