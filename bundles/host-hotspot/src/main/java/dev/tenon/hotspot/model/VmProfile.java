package dev.tenon.hotspot.model;

import dev.tenon.model.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.vm.ci.meta.JavaTypeProfile;
import jdk.vm.ci.meta.ProfilingInfo;
import jdk.vm.ci.meta.TriState;
import org.jspecify.annotations.Nullable;

/** What the interpreter and C1's profiling code recorded about a method. */
final class VmProfile implements Profile {
  private final Universe universe;
  private final ProfilingInfo info;

  /** Each row is a call into the VM, and each inlined copy of a method asks anew. */
  private final Map<Integer, Types> types = new HashMap<>(0);

  VmProfile(Universe universe, ProfilingInfo info) {
    this.universe = universe;
    this.info = info;
  }

  @Override
  public boolean isMature() {
    return info.isMature();
  }

  @Override
  public long count(int bci) {
    return info.getExecutionCount(bci);
  }

  @Override
  public double taken(int bci) {
    return info.getBranchTakenProbability(bci);
  }

  @Override
  public double @Nullable [] cases(int bci) {
    return info.getSwitchProbabilities(bci);
  }

  @Override
  public @Nullable Types types(int bci) {
    Types known = types.get(bci);
    if (known == null) {
      known = readTypes(bci);
      if (known != null) {
        types.put(bci, known);
      }
    }
    return known;
  }

  private @Nullable Types readTypes(int bci) {
    JavaTypeProfile seen = info.getTypeProfile(bci);
    if (seen == null) {
      return null;
    }
    List<Share> shares = new ArrayList<>(2);
    for (JavaTypeProfile.ProfiledType row : seen.getTypes()) {
      shares.add(new Share(universe.of(row.getType()), row.getProbability()));
    }
    return new Types(shares, seen.getNotRecordedProbability() == 0);
  }

  @Override
  public boolean maySeeNull(int bci) {
    return !isMature() || info.getNullSeen(bci) != TriState.FALSE;
  }

  @Override
  public boolean mayThrow(int bci) {
    return !isMature() || info.getExceptionSeen(bci) != TriState.FALSE;
  }
}
