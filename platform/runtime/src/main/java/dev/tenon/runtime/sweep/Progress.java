package dev.tenon.runtime.sweep;

import java.io.PrintWriter;

/**
 * Shows how far a sweep is. A terminal gets one line, which is rewritten at each percent. Anything
 * else gets a line for each tenth, so that a build's log stays short.
 */
public final class Progress {
  private final PrintWriter output;
  private final boolean terminal;
  private final int total;
  private int done;
  private int failed;

  public Progress(PrintWriter output, boolean terminal, int total) {
    this.output = output;
    this.terminal = terminal;
    this.total = total;
    show();
  }

  synchronized void advance(boolean succeeded) {
    long steps = terminal ? 100 : 10;
    long before = done * steps / total;
    done++;
    failed += succeeded ? 0 : 1;
    if (done * steps / total > before) {
      show();
    }
  }

  private void show() {
    String line = "sweep: " + done + " of " + total + ", " + failed + " failed";
    output.print((terminal ? "\r" : "") + line + (terminal && done < total ? "" : "\n"));
    output.flush();
  }
}
