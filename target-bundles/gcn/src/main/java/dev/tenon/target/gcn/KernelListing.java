package dev.tenon.target.gcn;

import dev.tenon.code.Listing;
import dev.tenon.code.Listing.Figure;
import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Position;
import dev.tenon.target.gcn.allocate.Budget;
import dev.tenon.target.gcn.allocate.Demand;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.Assembler;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Resources;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A finished kernel as a report shows it. */
final class KernelListing {
  private KernelListing() {}

  static Listing of(Kernel kernel, Function function, int groupSize) {
    Map<String, Position> positions = positionsByLine(function);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<Site> sites = new ArrayList<>();
    for (Assembler.Listed each : new Assembler(kernel).listing()) {
      sites.add(new Site.Source(bytes.size(), positions.get(each.source()), Site.Source.NO_VALUE));
      sites.add(new Site.Note(bytes.size(), each.text()));
      bytes.writeBytes(each.bytes());
    }
    return new Listing(
        new MachineCode(bytes.toByteArray(), 0, sites, Map.of()), figures(kernel, groupSize));
  }

  /** The machine IR knows only lines, so a line that was inlined twice has no callers here. */
  private static Map<String, Position> positionsByLine(Function function) {
    Map<String, Position> positions = new HashMap<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Position position = at.position();
        if (position != null) {
          positions.merge(
              position.method().sourceLine(position.bci()),
              position,
              (first, other) ->
                  first.caller() == other.caller()
                      ? first
                      : new Position(first.method(), first.bci(), null));
        }
      }
    }
    return positions;
  }

  private static List<Figure> figures(Kernel kernel, int groupSize) {
    Resources used = kernel.resources();
    Budget budget = new Budget(kernel, groupSize);
    Demand limit = budget.limit();
    return List.of(
        new Figure("VGPRs", used.vgprs(), limit.vgprs(), "for each lane"),
        new Figure("SGPRs", used.sgprs(), limit.sgprs(), used.vcc() ? "and vcc" : ""),
        new Figure("Occupancy", used.waves(), kernel.chip().maxWaves(), bound(kernel, groupSize)),
        new Figure("Shared memory", used.ldsBytes(), Chip.LDS_BYTES, "bytes for each group"),
        new Figure("Private memory", used.scratchBytes(), 0, "bytes for each lane"));
  }

  /** Says what keeps more waves from running. */
  private static String bound(Kernel kernel, int groupSize) {
    Chip chip = kernel.chip();
    Resources used = kernel.resources();
    String waves = "waves on a SIMD of " + chip;
    if (used.waves() >= chip.maxWaves()) {
      return waves;
    }
    if (used.waves() >= chip.wavesWithLds(used.ldsBytes(), groupSize)) {
      return waves + ", limited by shared memory";
    }
    Demand fewer = new Budget(kernel, groupSize).registersFor(used.waves() + 1);
    return waves
        + "; for more, it may have "
        + fewer.vgprs()
        + " VGPRs and "
        + fewer.sgprs()
        + " SGPRs";
  }
}
