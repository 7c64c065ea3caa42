package dev.tenon.cli;

import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.runtime.pipeline.Observer;
import java.io.PrintWriter;

/** Prints the phases' remarks, if they are wanted. */
record Remarks(boolean wantsRemarks, PrintWriter output) implements Observer {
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
