package dev.tenon.cli.compare;

import java.io.IOException;

/** Runs the job once, with one compiler. */
@FunctionalInterface
public interface Track {
  Outcome run(Contender contender) throws IOException, InterruptedException;
}
