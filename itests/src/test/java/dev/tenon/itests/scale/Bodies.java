package dev.tenon.itests.scale;

import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;

/**
 * The code of each {@link Shape}: a method {@code int run(int key, int[] data, int sum)} that ends
 * soon on any input. Each part has a constant of its own, so that no two can be merged.
 */
final class Bodies {
  static final int DATA_LENGTH = 4096;

  private static final int KEY = 0;
  private static final int DATA = 1;
  private static final int SUM = 2;
  private static final int FUEL = 3;
  private static final int FIRST_FREE = 4;
  private static final ClassDesc THROWN = ClassDesc.of(ArithmeticException.class.getName());

  private Bodies() {}

  /** The generated methods call this, and the launch keeps it from being inlined. */
  static int risky(int value) {
    if (value % 5 == 0) {
      throw new ArithmeticException();
    }
    return value * 7 + 1;
  }

  /** {@code if (sum < key) data[0] = sum; sum = ...}, again and again. */
  static void blocks(CodeBuilder code, int parts) {
    for (int part = 0; part < parts; part++) {
      maybeStore(code);
      mix(code, part);
    }
    finish(code);
  }

  /** Each level has code after the one inside it, and so a merge of its own. */
  static void nestedIfs(CodeBuilder code, int parts) {
    List<Label> ends = labels(code, parts);
    for (int part = 0; part < parts; part++) {
      mix(code, part).iload(KEY).loadConstant(part).if_icmple(ends.get(part));
    }
    for (Label end : ends.reversed()) {
      code.labelBinding(end).iload(SUM).iconst_3().imul().iconst_1().ixor().istore(SUM);
    }
    finish(code);
  }

  /** One value is tested again and again, and all the arms meet in one block. */
  static void elseIfs(CodeBuilder code, int parts) {
    Label end = code.newLabel();
    for (int part = 0; part < parts; part++) {
      Label next = code.newLabel();
      code.iload(KEY).loadConstant(2 * part).if_icmpgt(next);
      mix(code, part).goto_(end).labelBinding(next);
    }
    finish(code.labelBinding(end));
  }

  static void dependencyChain(CodeBuilder code, int parts) {
    code.iload(SUM);
    for (int part = 0; part < parts; part++) {
      code.iload(KEY).ixor().loadConstant(multiplier(part)).imul();
    }
    code.ireturn();
  }

  /** One block of loads and stores, each with a range check. */
  static void elements(CodeBuilder code, int parts) {
    for (int part = 0; part < parts; part++) {
      code.aload(DATA).iload(SUM).loadConstant(DATA_LENGTH - 1).iand().dup2().iaload();
      code.iload(SUM).iadd().loadConstant(multiplier(part)).imul().dup().istore(SUM).iastore();
    }
    finish(code);
  }

  /**
   * {@code data[i++] = ...}: each index is the one before, as its range check gave it, plus one.
   */
  static void advancingIndex(CodeBuilder code, int parts) {
    refuel(code, 15);
    for (int part = 0; part < parts; part++) {
      code.aload(DATA).iload(FUEL).loadConstant(multiplier(part)).iastore().iinc(FUEL, 1);
    }
    finish(code);
  }

  /** One merge, at which every local differs. */
  static void mergedLocals(CodeBuilder code, int parts) {
    defineLocals(code, parts);
    Label end = code.newLabel();
    code.iload(SUM).ifle(end);
    for (int part = 0; part < parts; part++) {
      code.iinc(FIRST_FREE + part, 1 + part % 7);
    }
    sumLocals(code.labelBinding(end), parts);
  }

  /** All the locals change in one loop. */
  static void locals(CodeBuilder code, int parts) {
    defineLocals(code, parts);
    Label header = refuel(code, 3).newBoundLabel();
    for (int part = 0; part < parts; part++) {
      code.iinc(FIRST_FREE + part, 1 + part % 7);
    }
    repeatWhileFuelLasts(code, header);
    sumLocals(code, parts);
  }

  /** Each local is loaded under a range check, whose frame state lists all the locals. */
  static void localsAtChecks(CodeBuilder code, int parts) {
    for (int part = 0; part < parts; part++) {
      mix(code, part).aload(DATA).iload(SUM).loadConstant(DATA_LENGTH - 1).iand().iaload();
      code.istore(FIRST_FREE + part);
    }
    sumLocals(code, parts);
  }

  /** As many blocks as locals, with every local live in every block. */
  static void localsAcrossBlocks(CodeBuilder code, int parts) {
    defineLocals(code, parts);
    for (int part = 0; part < parts; part++) {
      maybeStore(code);
      mix(code, part);
    }
    sumLocals(code, parts);
  }

  static void loops(CodeBuilder code, int parts) {
    for (int part = 0; part < parts; part++) {
      Label header = refuel(code, 3).newBoundLabel();
      repeatWhileFuelLasts(mix(code, part), header);
    }
    finish(code);
  }

  /** The loops share one counter, so the number of locals stays the same. */
  static void loopDepth(CodeBuilder code, int parts) {
    List<Label> headers = labels(refuel(code, 15), parts);
    for (int part = 0; part < parts; part++) {
      mix(code.labelBinding(headers.get(part)), part);
    }
    for (Label header : headers.reversed()) {
      code.iinc(FUEL, -1).iload(FUEL).iload(SUM).bipush(7).iand().if_icmpgt(header);
    }
    finish(code);
  }

  /** Each loop has a counter of its own, which the polls of all the loops inside it list. */
  static void countedLoopDepth(CodeBuilder code, int parts) {
    List<Label> headers = labels(refuel(code, 15), parts);
    for (int part = 0; part < parts; part++) {
      code.iconst_0().istore(FIRST_FREE + part).labelBinding(headers.get(part));
      mix(code, part);
    }
    for (int part = parts - 1; part >= 0; part--) {
      code.iinc(FUEL, -1).iinc(FIRST_FREE + part, 1);
      code.iload(FIRST_FREE + part).iload(FUEL).if_icmplt(headers.get(part));
    }
    finish(code);
  }

  /** As in a coroutine, a switch enters the middle of any of the loops. */
  static void resumedLoops(CodeBuilder code, int parts) {
    List<Label> middles = labels(refuel(code, 15), parts);
    Label start = code.newLabel();
    select(code.iload(KEY), middles, 1, start).labelBinding(start);
    for (int part = 0; part < parts; part++) {
      Label header = code.newBoundLabel();
      mix(code.iinc(SUM, 1).labelBinding(middles.get(part)), part);
      repeatWhileFuelLasts(code, header);
    }
    finish(code);
  }

  static void cases(CodeBuilder code, int parts, int spacing) {
    List<Label> arms = labels(code, parts);
    Label end = code.newLabel();
    select(code.iload(KEY), arms, spacing, end);
    for (int part = 0; part < parts; part++) {
      mix(code.labelBinding(arms.get(part)), part).goto_(end);
    }
    finish(code.labelBinding(end));
  }

  /** As in an interpreter, each case jumps back to the switch. */
  static void casesInLoop(CodeBuilder code, int parts) {
    List<Label> arms = labels(code, parts);
    Label end = code.newLabel();
    Label header = refuel(code, 15).newBoundLabel();
    code.iinc(FUEL, -1).iload(FUEL).iflt(end);
    select(code.iload(SUM).iconst_1().iushr().loadConstant(parts).irem(), arms, 1, end);
    for (int part = 0; part < parts; part++) {
      mix(code.labelBinding(arms.get(part)), part).goto_(header);
    }
    finish(code.labelBinding(end));
  }

  /** One try statement after another. */
  static void handlers(CodeBuilder code, int parts) {
    for (int part = 0; part < parts; part++) {
      Label start = code.newBoundLabel();
      Label next = code.newLabel();
      Label handler = call(code).goto_(next).newBoundLabel();
      mix(code.pop(), part).labelBinding(next).exceptionCatch(start, handler, handler, THROWN);
    }
    finish(code);
  }

  static void callsUnderHandler(CodeBuilder code, int parts) {
    Label start = code.newBoundLabel();
    for (int part = 0; part < parts; part++) {
      call(mix(code, part));
    }
    finish(code);
    Label handler = code.newBoundLabel();
    finish(code.pop().exceptionCatch(start, handler, handler, THROWN));
  }

  /** Try statements within each other, each with a call. */
  static void handlerDepth(CodeBuilder code, int parts) {
    List<Label> starts = labels(code, parts);
    for (Label start : starts) {
      call(code.labelBinding(start));
    }
    for (int part = parts - 1; part >= 0; part--) {
      Label next = code.newLabel();
      Label handler = code.goto_(next).newBoundLabel();
      mix(code.pop(), part).labelBinding(next);
      code.exceptionCatch(starts.get(part), handler, handler, THROWN);
    }
    finish(code);
  }

  private static int multiplier(int part) {
    return 2 * part + 1001;
  }

  private static CodeBuilder mix(CodeBuilder code, int part) {
    return code.iload(SUM).loadConstant(multiplier(part)).imul().iload(KEY).ixor().istore(SUM);
  }

  private static void maybeStore(CodeBuilder code) {
    Label next = code.newLabel();
    code.iload(SUM).iload(KEY).if_icmpge(next);
    code.aload(DATA).iconst_0().iload(SUM).iastore().labelBinding(next);
  }

  private static CodeBuilder call(CodeBuilder code) {
    ClassDesc holder = ClassDesc.of(Bodies.class.getName());
    return code.iload(SUM)
        .invokestatic(holder, "risky", MethodTypeDesc.of(CD_int, CD_int))
        .istore(SUM);
  }

  private static CodeBuilder refuel(CodeBuilder code, int mask) {
    return code.iload(SUM).loadConstant(mask).iand().istore(FUEL);
  }

  private static void repeatWhileFuelLasts(CodeBuilder code, Label header) {
    code.iinc(FUEL, -1).iload(FUEL).ifgt(header);
  }

  private static CodeBuilder select(CodeBuilder code, List<Label> arms, int spacing, Label rest) {
    List<SwitchCase> cases = new ArrayList<>();
    for (Label arm : arms) {
      cases.add(SwitchCase.of(spacing * cases.size(), arm));
    }
    return spacing == 1 ? code.tableswitch(rest, cases) : code.lookupswitch(rest, cases);
  }

  private static void defineLocals(CodeBuilder code, int count) {
    for (int part = 0; part < count; part++) {
      code.iload(KEY).loadConstant(multiplier(part)).imul().istore(FIRST_FREE + part);
    }
  }

  private static void sumLocals(CodeBuilder code, int count) {
    code.iload(SUM);
    for (int part = 0; part < count; part++) {
      code.iconst_3().imul().iload(FIRST_FREE + part).ixor();
    }
    code.ireturn();
  }

  private static void finish(CodeBuilder code) {
    code.iload(SUM).ireturn();
  }

  private static List<Label> labels(CodeBuilder code, int count) {
    List<Label> labels = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      labels.add(code.newLabel());
    }
    return labels;
  }
}
