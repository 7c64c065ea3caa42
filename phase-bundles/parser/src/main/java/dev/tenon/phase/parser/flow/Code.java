package dev.tenon.phase.parser.flow;

import dev.tenon.ir.Kind;
import java.lang.classfile.Opcode;

/** Decodes the instructions of verified code. A {@code wide} prefix is part of its instruction. */
public final class Code {
  private static final int WIDE = 0xc4;
  private static final Opcode[] OPCODES = new Opcode[256];
  private static final Kind[] KINDS = {Kind.I32, Kind.I64, Kind.F32, Kind.F64, Kind.REF};

  /** By first byte: an instruction's size, or zero if that depends on what follows. */
  private static final byte[] SIZES = new byte[256];

  /** By opcode: some of the bits below. Every instruction is asked about, several times. */
  private static final byte[] TRAITS = new byte[256];

  private static final int READS_LOCAL = 1;
  private static final int WRITES_LOCAL = 1 << 1;
  private static final int THROWS = 1 << 2;
  private static final int ENDS_BLOCK = 1 << 3;
  private static final int MONITOR = 1 << 4;
  private static final int CALLS_SUBROUTINE = 1 << 5;

  static {
    for (Opcode opcode : Opcode.values()) {
      if (!opcode.isWide()) {
        OPCODES[opcode.bytecode()] = opcode;
        SIZES[opcode.bytecode()] = (byte) Math.max(opcode.sizeIfFixed(), 0);
        TRAITS[opcode.bytecode()] = (byte) traitsOf(opcode);
      }
    }
  }

  private final byte[] bytes;

  /** The traits of all its instructions together. */
  private final int traits;

  public Code(byte[] bytes) {
    this.bytes = bytes;
    int all = 0;
    for (int bci = 0; bci < bytes.length; bci = next(bci)) {
      all |= TRAITS[u1(bci)];
    }
    traits = all;
  }

  private static int traitsOf(Opcode opcode) {
    return switch (opcode.kind()) {
      case LOAD -> READS_LOCAL;
      case STORE -> WRITES_LOCAL;
      case INCREMENT -> READS_LOCAL | WRITES_LOCAL;
      case DISCONTINUED_RET -> READS_LOCAL | ENDS_BLOCK;
      case DISCONTINUED_JSR -> CALLS_SUBROUTINE | ENDS_BLOCK;
      case BRANCH, TABLE_SWITCH, LOOKUP_SWITCH, RETURN -> ENDS_BLOCK;
      case THROW_EXCEPTION -> THROWS | ENDS_BLOCK;
      case MONITOR -> MONITOR | (opcode == Opcode.MONITORENTER ? THROWS : 0);
      case ARRAY_LOAD, ARRAY_STORE, FIELD_ACCESS, INVOKE, INVOKE_DYNAMIC, TYPE_CHECK -> THROWS;
      case NEW_OBJECT, NEW_PRIMITIVE_ARRAY, NEW_REF_ARRAY, NEW_MULTI_ARRAY -> THROWS;
      default ->
          switch (opcode) {
            case IDIV, IREM, LDIV, LREM, ARRAYLENGTH, LDC, LDC_W, LDC2_W -> THROWS;
            default -> 0;
          };
    };
  }

  public int length() {
    return bytes.length;
  }

  /** The opcode; for a wide instruction, its narrow sibling. */
  public Opcode opcode(int bci) {
    return OPCODES[number(bci)];
  }

  private int number(int bci) {
    int first = u1(bci);
    return first == WIDE ? u1(bci + 1) : first;
  }

  private boolean has(int bci, int anyOf) {
    return (TRAITS[number(bci)] & anyOf) != 0;
  }

  /** The index that follows the instruction. */
  public int next(int bci) {
    int size = SIZES[u1(bci)];
    return size > 0 ? bci + size : pastVariable(bci);
  }

  private int pastVariable(int bci) {
    Opcode opcode = opcode(bci);
    if (isWide(bci)) {
      return bci + (opcode == Opcode.IINC ? 6 : 4);
    }
    int cases = caseCount(bci);
    return table(bci) + (opcode == Opcode.TABLESWITCH ? 12 + 4 * cases : 8 + 8 * cases);
  }

  /** The local that a load, store, {@code iinc} or {@code ret} names. */
  public int local(int bci) {
    if (isWide(bci)) {
      return s2(bci + 2) & 0xffff;
    }
    Opcode opcode = opcode(bci);
    return opcode.sizeIfFixed() == 1 ? amongShortForms(opcode) % 4 : u1(bci + 1);
  }

  /** The kind of that local. A return address is read as {@code I32}, but stored as a reference. */
  public Kind localKind(int bci) {
    Opcode opcode = opcode(bci);
    if (opcode == Opcode.IINC || opcode == Opcode.RET) {
      return Kind.I32;
    }
    if (opcode.sizeIfFixed() == 1) {
      return KINDS[amongShortForms(opcode) / 4];
    }
    Opcode first = opcode.kind() == Opcode.Kind.LOAD ? Opcode.ILOAD : Opcode.ISTORE;
    return KINDS[opcode.bytecode() - first.bytecode()];
  }

  private static int amongShortForms(Opcode opcode) {
    Opcode first = opcode.kind() == Opcode.Kind.LOAD ? Opcode.ILOAD_0 : Opcode.ISTORE_0;
    return opcode.bytecode() - first.bytecode();
  }

  public boolean readsLocal(int bci) {
    return has(bci, READS_LOCAL);
  }

  public boolean writesLocal(int bci) {
    return has(bci, WRITES_LOCAL);
  }

  boolean namesLocal(int bci) {
    return has(bci, READS_LOCAL | WRITES_LOCAL);
  }

  /** Whether control may go elsewhere than to the next instruction, exceptions apart. */
  boolean endsBlock(int bci) {
    return has(bci, ENDS_BLOCK);
  }

  /** What an {@code iinc} adds. */
  public int increment(int bci) {
    return isWide(bci) ? s2(bci + 4) : s1(bci + 2);
  }

  /** Where a branch or {@code jsr} goes. */
  public int target(int bci) {
    return bci + (opcode(bci).sizeIfFixed() == 5 ? s4(bci + 1) : s2(bci + 1));
  }

  /** How many cases a switch has, besides its default. */
  public int caseCount(int bci) {
    int table = table(bci);
    return opcode(bci) == Opcode.TABLESWITCH ? s4(table + 8) - s4(table + 4) + 1 : s4(table + 4);
  }

  /** The key of a switch's case. Keys ascend. */
  public int caseKey(int bci, int index) {
    int table = table(bci);
    return opcode(bci) == Opcode.TABLESWITCH ? s4(table + 4) + index : s4(table + 8 + 8 * index);
  }

  /** Where a case goes. The one after the last is the default. */
  public int caseTarget(int bci, int index) {
    if (index == caseCount(bci)) {
      return bci + s4(table(bci));
    }
    return bci + s4(table(bci) + 12 + (opcode(bci) == Opcode.TABLESWITCH ? 4 : 8) * index);
  }

  /** Whether the instruction can throw. With balanced locks, releasing one cannot. */
  boolean canThrow(int bci) {
    return has(bci, THROWS);
  }

  boolean hasMonitors() {
    return (traits & MONITOR) != 0;
  }

  boolean hasSubroutines() {
    return (traits & CALLS_SUBROUTINE) != 0;
  }

  public int u1(int index) {
    return bytes[index] & 0xff;
  }

  public int s1(int index) {
    return bytes[index];
  }

  public int s2(int index) {
    return (bytes[index] << 8) | u1(index + 1);
  }

  private int s4(int index) {
    return (s2(index) << 16) | (s2(index + 2) & 0xffff);
  }

  private boolean isWide(int bci) {
    return u1(bci) == WIDE;
  }

  private static int table(int bci) {
    return (bci + 4) & ~3;
  }
}
