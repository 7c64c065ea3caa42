package dev.tenon.code;

import java.util.List;

/**
 * What a report shows of a unit's code, where that is not just its {@link MachineCode}. The pass
 * that encodes may leave one in the unit if its context {@linkplain
 * dev.tenon.plugin.Context#listing asks}.
 *
 * @param code with a {@link Site.Note} for each instruction. Nobody runs it.
 */
public record Listing(MachineCode code, List<Figure> figures) {
  /**
   * How much of something the code has or takes, such as registers.
   *
   * @param most what the machine allows, or zero if it sets no limit
   * @param comment a few words on it, or empty
   */
  public record Figure(String name, int value, int most, String comment) {}
}
