package dev.tenon.target.gcnisa.op;

import dev.tenon.target.gcnisa.Chips;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** The vector comparisons: each test on each type, as {@code v_cmp} and as {@code v_cmpx}. */
public final class Vopc implements Opcode {
  /**
   * In the order of their numbers for floats. The first seven are false if a source is NaN, and
   * those that begin with N are true. Integers have the first seven, where LG is "not equal", and
   * TRU.
   */
  public enum Test {
    F,
    LT,
    EQ,
    LE,
    GT,
    LG,
    GE,
    O,
    U,
    NGE,
    NLG,
    NGT,
    NLE,
    NEQ,
    NLT,
    TRU,
    /** Whether the first source is of one of the classes of floats whose bits the second has. */
    CLASS
  }

  private static final int CLASSES = 0x10;
  private static final int FLOATS = 0x20;
  private static final int INTEGERS = 0xA0;
  private static final int WRITES_EXEC = 0x10;
  private static final List<Vopc> ALL = table();

  private final Test test;
  private final ValueType type;
  private final Row row;

  private Vopc(Test test, ValueType type, boolean writesExec, int number) {
    this.test = test;
    this.type = type;
    String name =
        type.isFloat()
            ? test.name()
            : test == Test.LG ? "NE" : test == Test.TRU ? "T" : test.name();
    String sources = type + " " + (test == Test.CLASS ? ValueType.U32 : type);
    row =
        Row.of(
            (writesExec ? "v_cmpx_" : "v_cmp_") + name + "_" + type,
            Format.VOPC,
            number,
            Chips.ALL,
            (writesExec ? "mask exec = " : "mask = ") + sources);
  }

  /** The {@code v_cmp} opcode. */
  public static Vopc of(Test test, ValueType type) {
    return find(test, type, false);
  }

  /** The {@code v_cmpx} opcode of this comparison. */
  public Vopc writingExec() {
    return find(test, type, true);
  }

  public Test test() {
    return test;
  }

  public ValueType type() {
    return type;
  }

  public boolean writesExec() {
    return results().size() > 1;
  }

  @Override
  public Row row() {
    return row;
  }

  @Override
  public String toString() {
    return mnemonic().toUpperCase(Locale.ROOT);
  }

  static List<Vopc> values() {
    return ALL;
  }

  private static Vopc find(Test test, ValueType type, boolean writesExec) {
    for (Vopc opcode : ALL) {
      if (opcode.test == test && opcode.type == type && opcode.writesExec() == writesExec) {
        return opcode;
      }
    }
    throw new IllegalArgumentException("there is no comparison " + test + " of " + type);
  }

  private static List<Vopc> table() {
    List<Vopc> all = new ArrayList<>();
    int number = CLASSES;
    for (ValueType type : List.of(ValueType.F32, ValueType.F64, ValueType.F16)) {
      all.add(new Vopc(Test.CLASS, type, false, number++));
      all.add(new Vopc(Test.CLASS, type, true, number++));
    }
    addRuns(
        all,
        FLOATS,
        List.copyOf(EnumSet.range(Test.F, Test.TRU)),
        ValueType.F16,
        ValueType.F32,
        ValueType.F64);
    List<Test> tests =
        List.of(Test.F, Test.LT, Test.EQ, Test.LE, Test.GT, Test.LG, Test.GE, Test.TRU);
    addRuns(all, INTEGERS, tests, ValueType.I16, ValueType.I32, ValueType.I64);
    addRuns(all, INTEGERS + tests.size(), tests, ValueType.U16, ValueType.U32, ValueType.U64);
    return List.copyOf(all);
  }

  private static void addRuns(List<Vopc> all, int first, List<Test> tests, ValueType... types) {
    for (int size = 0; size < types.length; size++) {
      for (int i = 0; i < tests.size(); i++) {
        int number = first + size * 2 * WRITES_EXEC + i;
        all.add(new Vopc(tests.get(i), types[size], false, number));
        all.add(new Vopc(tests.get(i), types[size], true, number + WRITES_EXEC));
      }
    }
  }
}
