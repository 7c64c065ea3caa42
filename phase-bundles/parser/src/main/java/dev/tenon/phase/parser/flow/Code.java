package dev.tenon.phase.parser.flow;

import dev.tenon.ir.Kind;
import java.lang.classfile.Opcode;

/** Decodes the instructions of verified code. A {@code wide} prefix is part of its instruction. */
public final class Code {
  private static final int WIDE = 0xc4;
  private static final Opcode[] OPCODES = new Opcode[256];
  private static final Kind[] KINDS = {Kind.I32, Kind.I64, Kind.F32, Kind.F64, Kind.REF};

  static {
    for (Opcode opcode : Opcode.values()) {
      if (!opcode.isWide()) {
        OPCODES[opcode.bytecode()] = opcode;
      }
    }
  }

  private final byte[] bytes;

  public Code(byte[] bytes) {
    this.bytes = bytes;
  }

  public int length() {
    return bytes.length;
  }

  /** The opcode; for a wide instruction, its narrow sibling. */
  public Opcode opcode(int bci) {
    return OPCODES[u1(isWide(bci) ? bci + 1 : bci)];
  }

  /** The index that follows the instruction. */
  public int next(int bci) {
    Opcode opcode = opcode(bci);
    if (isWide(bci)) {
      return bci + (opcode == Opcode.IINC ? 6 : 4);
    }
    int size = opcode.sizeIfFixed();
    if (size > 0) {
      return bci + size;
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
    Opcode opcode = opcode(bci);
    return opcode.kind() == Opcode.Kind.LOAD || opcode == Opcode.IINC || opcode == Opcode.RET;
  }

  public boolean writesLocal(int bci) {
    Opcode opcode = opcode(bci);
    return opcode.kind() == Opcode.Kind.STORE || opcode == Opcode.IINC;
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
    Opcode opcode = opcode(bci);
    return switch (opcode.kind()) {
      case ARRAY_LOAD, ARRAY_STORE, FIELD_ACCESS, INVOKE, INVOKE_DYNAMIC, THROW_EXCEPTION -> true;
      case NEW_OBJECT, NEW_PRIMITIVE_ARRAY, NEW_REF_ARRAY, NEW_MULTI_ARRAY, TYPE_CHECK -> true;
      case OPERATOR, CONSTANT, MONITOR ->
          switch (opcode) {
            case IDIV, IREM, LDIV, LREM, ARRAYLENGTH, LDC, LDC_W, LDC2_W, MONITORENTER -> true;
            default -> false;
          };
      default -> false;
    };
  }

  /** Whether some instruction is of this kind. */
  boolean has(Opcode.Kind kind) {
    for (int bci = 0; bci < bytes.length; bci = next(bci)) {
      if (opcode(bci).kind() == kind) {
        return true;
      }
    }
    return false;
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
