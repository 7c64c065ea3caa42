package dev.tenon.hotspot.vm;

import dev.tenon.code.Site;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.ir.Position;
import java.util.ArrayList;
import java.util.List;
import jdk.vm.ci.code.BytecodePosition;
import jdk.vm.ci.code.DebugInfo;
import jdk.vm.ci.code.site.Infopoint;
import jdk.vm.ci.code.site.InfopointReason;
import org.jspecify.annotations.Nullable;

/**
 * Tells HotSpot which bytecode each stretch of code comes from, so that a profiler can place a
 * sample between safepoints.
 *
 * <p>HotSpot gives a sample the first record at or after its address, so a stretch has its record
 * at its end. Records and safepoints share one table, whose addresses must strictly increase. Code
 * of the compiler's own, such as a spill, counts with the stretch before it.
 */
final class SourceRanges {
  private record Stretch(int end, Position position) {}

  private final List<Stretch> stretches = new ArrayList<>(0);
  private int next;
  private int lastRecord = -1;

  SourceRanges(List<Site> sites) {
    Position open = null;
    int end = 0;
    for (Site site : sites) {
      if (site instanceof Site.Source source) {
        end = source.offset();
        Position position = source.position();
        if (position != null && !position.equals(open)) {
          close(open, end);
          open = position;
        }
      }
    }
    close(open, end - 1);
  }

  private void close(@Nullable Position position, int end) {
    if (position != null) {
      stretches.add(new Stretch(end, position));
    }
  }

  /** Adds the records that must come before this site's own, if it has one. */
  void addBefore(Site site, List<jdk.vm.ci.code.site.Site> converted) {
    if (site instanceof Site.Poll || site instanceof Site.Fault) {
      addUpTo(site.offset(), site.offset() - 1, converted);
      lastRecord = site.offset();
    } else if (site instanceof Site.Call call) {
      addUpTo(call.offset(), call.offset(), converted);
      // Where the call returns to is for its safepoint, or for a handler to be found by.
      lastRecord = call.offset() + call.size();
    }
  }

  /** Adds those that come after all sites. */
  void addRest(List<jdk.vm.ci.code.site.Site> converted) {
    addUpTo(Integer.MAX_VALUE, Integer.MAX_VALUE, converted);
  }

  private void addUpTo(int end, int lastFree, List<jdk.vm.ci.code.site.Site> converted) {
    for (; next < stretches.size() && stretches.get(next).end <= end; next++) {
      Stretch stretch = stretches.get(next);
      int offset = Math.min(stretch.end, lastFree);
      if (offset > lastRecord) {
        DebugInfo info = new DebugInfo(convert(stretch.position));
        converted.add(new Infopoint(offset, info, InfopointReason.BYTECODE_POSITION));
        lastRecord = offset;
      }
    }
  }

  /** Recurses once for each inlined frame. */
  private static BytecodePosition convert(Position position) {
    Position caller = position.caller();
    return new BytecodePosition(
        caller == null ? null : convert(caller),
        ((VmMethod) position.method()).resolved(),
        Math.max(0, position.bci()));
  }
}
