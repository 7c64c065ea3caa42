package dev.tenon.runtime.pipeline;

import dev.tenon.explain.Place;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;

/** Turns the positions of one compilation into places, which hold no classes and show no glue. */
final class Places {
  private static final int RECENT = 64;

  /** Inlined calls by a hash of their index, and their places. A collision only costs room. */
  private final @Nullable Position[] calls = new Position[RECENT];

  private final @Nullable Place[] sites = new Place[RECENT];

  /** Recurses once for each inlined frame, as the inliner has done. */
  Place of(Position position) {
    JavaMethod in = position.method();
    Position call = position.caller();
    Place site = call == null ? null : siteOf(call);
    int bci = position.bci();
    return site != null && in.isGlue()
        ? site
        : new Place(in.fullName(), in.sourceFile(), in.lineNumber(bci), bci, site);
  }

  /** The place of an inlined call, which all that is in its body shares. */
  @SuppressWarnings("ReferenceEquality") // An equal position only gets an equal place.
  private Place siteOf(Position call) {
    int slot = (call.bci() + 7 * call.method().codeSize()) & (RECENT - 1);
    Place site = sites[slot];
    if (site == null || calls[slot] != call) {
      site = of(call);
      calls[slot] = call;
      sites[slot] = site;
    }
    return site;
  }
}
