package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Precision;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import java.util.random.RandomGenerator;

/** The state of 64 work-items that run in step. Whatever nobody has set holds noise. */
public final class Wave {
  /** Whether it can go on. */
  public enum State {
    RUNNING,
    AT_BARRIER,
    ENDED
  }

  private static final int ROUNDING = 0xF;
  private static final int SINGLE_DENORMALS = 4;
  private static final int OTHER_DENORMALS = 6;
  private static final int DX10_CLAMP = 1 << 8;
  private static final int IEEE = 1 << 9;

  final Memory memory;
  final Region shared;
  final Region scratch;
  final Loads loads = new Loads();

  /** The offset of the next instruction in the loaded code object. */
  long pc;

  long executed;
  State state = State.RUNNING;
  private int mode;
  private final int[] scalars = new int[Register.FIRST_VGPR];
  private final int[][] vectors = new int[Register.COUNT - Register.FIRST_VGPR][];
  private final RandomGenerator noise;

  public Wave(long entry, Memory memory, Region shared, Region scratch, RandomGenerator noise) {
    pc = entry;
    this.memory = memory;
    this.shared = shared;
    this.scratch = scratch;
    this.noise = noise;
    fill(scalars);
    setScc(noise.nextBoolean());
  }

  public State state() {
    return state;
  }

  /** How many instructions it has executed. */
  public long executed() {
    return executed;
  }

  public void passBarrier() {
    state = state == State.AT_BARRIER ? State.RUNNING : state;
  }

  /** Sets the hardware's MODE register from the fields of a descriptor. */
  public void setMode(int floatMode, boolean dx10Clamp, boolean ieee) {
    setMode(floatMode | (dx10Clamp ? DX10_CLAMP : 0) | (ieee ? IEEE : 0));
  }

  void setMode(int bits) {
    if ((bits & ROUNDING) != 0) {
      throw new Fault(Fault.Kind.UNSUPPORTED, "a rounding mode other than to nearest");
    }
    mode = bits;
  }

  /** Sets one or two scalar registers. */
  public void set(Register first, int dwords, long value) {
    for (int i = 0; i < dwords; i++) {
      scalars[first.number() + i] = (int) (value >> (i * Integer.SIZE));
    }
  }

  /** The lanes of the VGPR or accumulator with this number. It is the array itself. */
  public int[] lanes(int number) {
    int index = number - Register.FIRST_VGPR;
    if (vectors[index] == null) {
      vectors[index] = fill(new int[Chip.LANES]);
    }
    return vectors[index];
  }

  int mode() {
    return mode;
  }

  boolean flushesInputs(Precision precision) {
    return (denormals(precision) & 1) == 0;
  }

  boolean flushesResults(Precision precision) {
    return (denormals(precision) & 2) == 0;
  }

  boolean clampsNanToZero() {
    return (mode & DX10_CLAMP) != 0;
  }

  boolean isIeee() {
    return (mode & IEEE) != 0;
  }

  long exec() {
    return pair(Register.EXEC.number());
  }

  void setScc(boolean value) {
    scalars[Register.SCC.number()] = value ? 1 : 0;
  }

  void setScalar(int number, int value) {
    scalars[number] = value;
  }

  void set(Operand result, long value) {
    set(result.register(), result.dwords(), value);
  }

  /** A constant, or one or two scalar registers without sign. An absent operand is 0. */
  long scalar(Operand operand) {
    if (!operand.hasRegister()) {
      return operand.isAbsent() ? 0 : operand.bits();
    }
    int number = operand.register().number();
    if (number == Register.VCCZ.number() || number == Register.EXECZ.number()) {
      return (number == Register.VCCZ.number() ? pair(Register.VCC.number()) : exec()) == 0 ? 1 : 0;
    }
    return operand.dwords() == 1 ? Integer.toUnsignedLong(scalars[number]) : pair(number);
  }

  long pair(int number) {
    return join(scalars[number], scalars[number + 1]);
  }

  /** One lane of one or two vector registers, without sign. */
  long lane(int number, int dwords, int lane) {
    return join(lanes(number)[lane], dwords == 1 ? 0 : lanes(number + 1)[lane]);
  }

  static long join(int low, int high) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  private int denormals(Precision precision) {
    return mode >> (precision == Precision.SINGLE ? SINGLE_DENORMALS : OTHER_DENORMALS);
  }

  private int[] fill(int[] registers) {
    for (int i = 0; i < registers.length; i++) {
      registers[i] = noise.nextInt();
    }
    return registers;
  }
}
