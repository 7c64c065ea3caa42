package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.Copying;
import dev.tenon.ir.Builder;

/** What a policy has chosen to do to one loop. It knows how, and nothing about why. */
interface Transformation {
  /** How many more times the loop's instructions will be there afterwards. */
  int copies();

  /** For remarks, such as "peeled". */
  String outcome();

  void apply(Copying copying, Builder builder);
}
