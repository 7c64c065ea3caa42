package cases;

import harness.Generator;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.SwitchCase;
import java.util.ArrayList;
import java.util.List;

/** Like {@link ReportedCases}, for the shapes that javac does not write. */
public final class ReportedBytecode implements Generator {
  private static final int SUSPENSIONS = 16;
  private static final int LEVELS = 4;

  @Override
  public Class<?> generate() throws IllegalAccessException {
    Assembly assembly = new Assembly("ReportedBytecodeCases", ClassFile.JAVA_25_VERSION);
    assembly.add("threeLoopsShareAHeader", "(I)I", ReportedBytecode::threeLoopsShareAHeader);
    assembly.add("bothEntriesFoldLate", "(II)I", code -> entriesFoldLate(code, true));
    assembly.add("oneEntryFoldsLate", "(II)I", code -> entriesFoldLate(code, false));
    assembly.add("coroutine", "(II)I", ReportedBytecode::coroutine);
    return assembly.define();
  }

  /** Each back edge brings other values. After JDK-8286451. */
  private static void threeLoopsShareAHeader(CodeBuilder code) {
    Label header = code.bipush(12).istore(1).newBoundLabel();
    Label end = code.newLabel();
    code.iinc(1, -1).iload(1).iflt(end);
    code.iinc(0, 3).iload(0).iconst_1().iand().ifne(header);
    code.iload(0).iconst_1().ishr().dup().istore(0).iconst_2().iand().ifne(header);
    code.iload(0).iload(1).imul().istore(0).iinc(1, -1).goto_(header);
    code.labelBinding(end).iload(0).ireturn();
  }

  /**
   * The ways into a cycle depend on a flag that a loop leaves at zero, which the parser cannot see.
   * The cycle then dies, or becomes a natural loop. After JDK-8280126.
   */
  private static void entriesFoldLate(CodeBuilder code, boolean both) {
    Label first = code.newLabel();
    Label second = code.newLabel();
    Label end = code.newLabel();
    Label header = code.iconst_0().istore(2).iconst_3().istore(3).newBoundLabel();
    code.iload(2).iload(0).iand().istore(2).iinc(3, -1).iload(3).ifgt(header);
    code.iload(1).bipush(7).iand().istore(1);
    code.iload(2).ifne(first);
    code.iload(both ? 2 : 1).ifne(second).goto_(end);
    code.labelBinding(first).iload(0).iconst_3().imul().istore(0);
    code.labelBinding(second).iinc(0, 5).iinc(1, -1).iload(1).ifgt(first);
    code.labelBinding(end).iload(0).ireturn();
  }

  /**
   * A switch resumes at many places in a nest of loops, and each place may suspend again. Splitting
   * nodes would multiply the code at every level. After oracle/graal 1330 and 4265.
   */
  private static void coroutine(CodeBuilder code) {
    List<SwitchCase> resumptions = new ArrayList<>();
    for (int state = 0; state < SUSPENSIONS; state++) {
      resumptions.add(SwitchCase.of(state, code.newLabel()));
    }
    Label start = code.newLabel();
    code.bipush(9).istore(2).iload(0).iload(1).iadd().bipush(SUSPENSIONS + 1).irem();
    code.tableswitch(start, resumptions).labelBinding(start);
    List<Label> headers = new ArrayList<>();
    for (SwitchCase resumption : resumptions) {
      int state = resumption.caseValue();
      if (state % (SUSPENSIONS / LEVELS) == 0) {
        headers.add(code.newBoundLabel());
      }
      code.iinc(0, state + 1).iload(0).bipush(63).iand().ifne(resumption.target());
      code.iload(0).bipush(state).iadd().ireturn();
      code.labelBinding(resumption.target()).iload(0).iconst_5().imul().iload(1).ixor().istore(0);
    }
    for (Label header : headers.reversed()) {
      code.iinc(2, -1).iload(2).iload(0).bipush(7).iand().if_icmpgt(header);
    }
    code.iload(0).ireturn();
  }
}
