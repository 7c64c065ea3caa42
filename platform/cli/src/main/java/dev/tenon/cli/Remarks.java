package dev.tenon.cli;

import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.runtime.pipeline.Observer;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Prints the phases' remarks, if they are wanted, and passes on a histogram if there is one. */
record Remarks(boolean wantsRemarks, PrintWriter output, @Nullable BytecodeHistogram histogram)
    implements Observer {
  Remarks(boolean wantsRemarks, PrintWriter output) {
    this(wantsRemarks, output, null);
  }

  @Override
  public void remark(String step, Remark remark) {
    Position position = remark.position();
    String place = position == null ? "" : " at " + position.method().sourceLine(position.bci());
    output.println(step + place + ": " + remark.message());
  }

  @Override
  public void timed(String step, long nanoseconds) {}

  @Override
  public void afterPhase(String step, Function function) {}
}
