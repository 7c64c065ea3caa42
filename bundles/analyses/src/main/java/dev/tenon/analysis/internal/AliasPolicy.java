package dev.tenon.analysis.internal;

import dev.tenon.plugin.Context;

/** The role of the phase that decides, for its whole pipeline, how finely memory is told apart. */
public interface AliasPolicy {
  /** A level for {@link Aliases}, given the provider's own context. */
  int level(Context context);
}
