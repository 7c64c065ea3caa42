package dev.tenon.phase.parser;

import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.ir.Builder;
import java.lang.classfile.Opcode;
import org.jspecify.annotations.Nullable;

/** Tells the histogram, if there is one, what the builder did for each bytecode. */
final class Meter {
  private final @Nullable BytecodeHistogram histogram;
  private final Builder builder;
  private int built;
  private int folded;

  Meter(@Nullable BytecodeHistogram histogram, Builder builder) {
    this.histogram = histogram;
    this.builder = builder;
  }

  /** What is built from now on is for the current bytecode. */
  void resume() {
    built -= builder.built();
    folded -= builder.folded();
  }

  /** What is built from now on is somebody else's, such as an inlined body. */
  void pause() {
    built += builder.built();
    folded += builder.folded();
  }

  /** The current bytecode is done. */
  void finish(Opcode opcode) {
    if (histogram != null) {
      pause();
      histogram.add(opcode, built, folded);
      built = 0;
      folded = 0;
    }
  }

  /** A branch is built with the comparison before it, which gets the instructions of both. */
  void fused(Opcode branch) {
    if (histogram != null) {
      histogram.add(branch, 0, 0);
    }
  }
}
