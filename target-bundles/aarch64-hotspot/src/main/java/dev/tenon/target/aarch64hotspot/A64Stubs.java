package dev.tenon.target.aarch64hotspot;

import static dev.tenon.target.aarch64.asm.Register.LR;
import static dev.tenon.target.aarch64.asm.Register.R0;
import static dev.tenon.target.aarch64.asm.Register.R1;
import static dev.tenon.target.aarch64.asm.Register.R19;
import static dev.tenon.target.aarch64.asm.Register.SP;
import static dev.tenon.target.aarch64.asm.Register.V0;
import static dev.tenon.target.aarch64.asm.Register.V31;
import static dev.tenon.target.aarch64.asm.Size.DOUBLE;
import static dev.tenon.target.aarch64.asm.Size.WORD;
import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.link.A64Linkage.SECOND_SCRATCH;
import static dev.tenon.target.aarch64hotspot.Conventions.THROWING_PC;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.Label;
import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.link.Vm;
import dev.tenon.linkage.hotspot.Stubs;
import dev.tenon.linkage.hotspot.ThreadField;
import dev.tenon.platform.TrapCounters;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;
import java.util.List;

/** The instructions of the stubs. */
final class A64Stubs extends Stubs<A64Writer> {
  /** The registers that a C function may change, and as many more as it takes to make pairs. */
  private static final List<Register> GENERAL = Register.range(R0, R19);

  private static final List<Register> VECTORS = Register.range(V0, V31);
  private static final int GENERAL_BYTES = GENERAL.size() * Long.BYTES;

  /** The first argument on the stack, until there is a frame. */
  private static final Address ARGUMENT = Address.of(SP, 0);

  private interface PairAccess {
    void write(Size size, Register first, Register second, Address address);
  }

  A64Stubs(HotSpotCompilation compilation) {
    super(compilation);
  }

  @Override
  protected A64Writer writer(Vm vm, Assembly assembly, int bodyBytes) {
    return new A64Writer(vm, assembly, new Assembler(assembly.code()), bodyBytes);
  }

  @Override
  protected void storeTrapWords(A64Writer out) {
    out.asm.store(WORD, SECOND_SCRATCH, out.field(ThreadField.TRAP_REQUEST));
    out.asm.shift(Shift.LSR, DOUBLE, SCRATCH, SECOND_SCRATCH, Integer.SIZE);
    out.asm.store(DOUBLE, SCRATCH, out.field(ThreadField.TRAP_SPECULATION));
  }

  @Override
  protected void countTrap(A64Writer out, long table) {
    int scale = Integer.numberOfTrailingZeros(TrapCounters.SLOT_BYTES);
    loadTrapName(out);
    out.asm.alu(Alu.AND, WORD, SECOND_SCRATCH, SECOND_SCRATCH, TrapCounters.SLOTS - 1);
    out.asm.moveImmediate(DOUBLE, SCRATCH, table);
    out.asm.alu(Alu.ADD, DOUBLE, SCRATCH, SCRATCH, SECOND_SCRATCH, Shift.LSL, scale);
    loadTrapName(out);
    out.asm.store(WORD, SECOND_SCRATCH, Address.of(SCRATCH, 0));
    out.asm.load(WORD, SECOND_SCRATCH, Address.of(SCRATCH, Integer.BYTES));
    out.asm.alu(Alu.ADD, WORD, SECOND_SCRATCH, SECOND_SCRATCH, 1);
    out.asm.store(WORD, SECOND_SCRATCH, Address.of(SCRATCH, Integer.BYTES));
  }

  private static void loadTrapName(A64Writer out) {
    out.asm.load(WORD, SECOND_SCRATCH, out.field(ThreadField.TRAP_REQUEST));
    out.asm.shift(
        Shift.LSR, WORD, SECOND_SCRATCH, SECOND_SCRATCH, HotSpotCompilation.TRAP_NAME_SHIFT);
    out.asm.alu(
        Alu.EOR, WORD, SECOND_SCRATCH, SECOND_SCRATCH, -1 >>> HotSpotCompilation.TRAP_NAME_SHIFT);
  }

  @Override
  protected void storeException(A64Writer out) {
    out.asm.store(DOUBLE, R0, out.field(ThreadField.EXCEPTION));
    out.asm.store(DOUBLE, THROWING_PC, out.field(ThreadField.EXCEPTION_PC));
  }

  @Override
  protected void jumpToResult(A64Writer out) {
    out.asm.jump(R0);
  }

  @Override
  protected void throwInCaller(A64Writer out, NativeCallee lookUp) {
    out.asm.move(DOUBLE, R19, R0);
    out.asm.move(DOUBLE, R1, LR);
    out.pushFrame();
    out.callWithThread(lookUp);
    out.popFrame();
    out.asm.move(DOUBLE, SCRATCH, R0);
    out.asm.move(DOUBLE, R0, R19);
    out.asm.move(DOUBLE, THROWING_PC, LR);
    out.asm.jump(SCRATCH);
  }

  /**
   * A call leaves its return address nowhere that the VM could find it. It goes first, since a
   * profiler's signal may come at any time and trusts an anchor that has a stack pointer.
   */
  @Override
  protected void anchorAndCall(A64Writer out, NativeCallee callee) {
    Label returned = new Label();
    out.storeAddress(ThreadField.LAST_JAVA_PC, returned);
    out.asm.move(DOUBLE, SCRATCH, SP);
    out.asm.store(DOUBLE, SCRATCH, out.field(ThreadField.LAST_JAVA_SP));
    out.callWithThread(callee);
    out.bind(returned);
  }

  @Override
  protected void jumpIfArgumentIsNull(A64Writer out, Label target) {
    out.asm.load(DOUBLE, SCRATCH, ARGUMENT);
    out.asm.jumpIfZero(true, DOUBLE, SCRATCH, target);
  }

  @Override
  protected void logArgument(A64Writer out, int room, int buffer, Label full) {
    out.asm.load(DOUBLE, SCRATCH, Address.of(Conventions.THREAD, room));
    out.asm.jumpIfZero(true, DOUBLE, SCRATCH, full);
    out.asm.alu(Alu.SUB, DOUBLE, SCRATCH, SCRATCH, Long.BYTES);
    out.asm.store(DOUBLE, SCRATCH, Address.of(Conventions.THREAD, room));
    out.asm.load(DOUBLE, SECOND_SCRATCH, Address.of(Conventions.THREAD, buffer));
    out.asm.alu(Alu.ADD, DOUBLE, SCRATCH, SCRATCH, SECOND_SCRATCH, Shift.LSL, 0);
    out.asm.load(DOUBLE, SECOND_SCRATCH, ARGUMENT);
    out.asm.store(DOUBLE, SECOND_SCRATCH, Address.of(SCRATCH, 0));
  }

  @Override
  protected int savedBytes(int vectorBytes) {
    return GENERAL_BYTES + VECTORS.size() * vectorBytes;
  }

  @Override
  protected void saveRegisters(A64Writer out, int vectorBytes) {
    pairs(out.asm::storePair, GENERAL, DOUBLE, 0);
    pairs(out.asm::storePair, VECTORS, Size.ofBytes(vectorBytes), GENERAL_BYTES);
  }

  @Override
  protected void restoreRegisters(A64Writer out, int vectorBytes) {
    pairs(out.asm::loadPair, GENERAL, DOUBLE, 0);
    pairs(out.asm::loadPair, VECTORS, Size.ofBytes(vectorBytes), GENERAL_BYTES);
  }

  private static void pairs(PairAccess access, List<Register> registers, Size size, int offset) {
    for (int i = 0; i < registers.size(); i += 2) {
      Address slots = Address.of(SP, offset + i * size.bytes());
      access.write(size, registers.get(i), registers.get(i + 1), slots);
    }
  }

  @Override
  protected void loadArgument(A64Writer out, int index, int stackOffset) {
    out.asm.load(DOUBLE, GENERAL.get(index), Address.of(SP, stackOffset));
  }
}
