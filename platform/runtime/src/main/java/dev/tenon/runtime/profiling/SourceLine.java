package dev.tenon.runtime.profiling;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.ir.Position;
import java.util.ArrayList;
import java.util.List;

/**
 * The source line of the code from an offset up to the next one. In inlined code it is the
 * callee's.
 *
 * @param file with the directories of its package
 */
public record SourceLine(int offset, String file, int line) {

  /** Those of some code, in order. The first starts at 0, so that it has the prologue. */
  public static List<SourceLine> of(MachineCode code) {
    List<SourceLine> lines = new ArrayList<>();
    for (Site site : code.sites()) {
      Position at = site instanceof Site.Source source ? source.position() : null;
      String file = at == null ? null : at.method().sourceFile();
      int line = at == null ? -1 : at.method().lineNumber(at.bci());
      if (at != null && file != null && line > 0) {
        String holder = at.method().holder().name();
        String directory = holder.substring(0, holder.lastIndexOf('.') + 1).replace('.', '/');
        add(new SourceLine(lines.isEmpty() ? 0 : site.offset(), directory + file, line), lines);
      }
    }
    return lines;
  }

  private static void add(SourceLine next, List<SourceLine> lines) {
    if (!lines.isEmpty() && lines.getLast().offset == next.offset) {
      lines.removeLast();
    }
    if (lines.isEmpty()
        || lines.getLast().line != next.line
        || !lines.getLast().file.equals(next.file)) {
      lines.add(next);
    }
  }
}
