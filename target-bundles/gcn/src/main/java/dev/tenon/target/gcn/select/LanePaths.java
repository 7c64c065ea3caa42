package dev.tenon.target.gcn.select;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds the logical CFG, which is the path of one lane, with the phis of values in VGPRs. A block
 * of the IR is known here by its place in the order.
 */
final class LanePaths {
  private record Way(Block from, List<Operand> arguments) {}

  private record Meeting(Block block, List<Instruction> phis) {
    void add(Way way) {
      way.from().link(Cfg.LOGICAL, block);
      for (int i = 0; i < phis.size(); i++) {
        phis.get(i).operands().add(way.arguments().get(i));
      }
    }
  }

  private final Emitter code;
  private final Map<Integer, List<Way>> ways = new HashMap<>();
  private final Map<Integer, Meeting> meetings = new HashMap<>();

  LanePaths(Emitter code) {
    this.code = code;
  }

  /** Starts the logical part of the emitter's block, and gives parameters of these classes. */
  List<Operand> open(int place, List<RegClass> parameters) {
    List<Instruction> phis = new ArrayList<>();
    for (RegClass regClass : parameters) {
      phis.add(new Instruction(Pseudo.P_PHI, List.of(code.temp(regClass)), List.of()));
    }
    code.block().instructions().addAll(0, phis);
    code.add(Pseudo.P_LOGICAL_START, List.of());
    Meeting meeting = new Meeting(code.block(), phis);
    ways.getOrDefault(place, List.of()).forEach(meeting::add);
    meetings.put(place, meeting);
    return phis.stream().map(phi -> phi.result(0)).toList();
  }

  /** Adds an edge from the emitter's block. */
  void lead(int place, List<Operand> arguments) {
    Way way = new Way(code.block(), arguments);
    Meeting header = meetings.get(place);
    if (header == null) {
      ways.computeIfAbsent(place, _ -> new ArrayList<>()).add(way);
    } else {
      header.add(way);
    }
  }

  void close() {
    code.add(Pseudo.P_LOGICAL_END, List.of());
  }
}
