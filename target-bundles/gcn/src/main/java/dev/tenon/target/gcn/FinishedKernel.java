package dev.tenon.target.gcn;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.object.Input;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What the last pass hands to {@link GcnLinkage}, which encodes it once the tables have their
 * places.
 *
 * @param kernel one that is {@link Stage#FINAL}
 * @param inputs what it expects the hardware to put in its first SGPRs
 */
public record FinishedKernel(Kernel kernel, Set<Input> inputs) {
  /** The same for the host, which learns from the sites what tables are used. */
  public MachineCode code() {
    List<Site> tables =
        kernel.blocks().stream()
            .flatMap(block -> block.instructions().stream())
            .map(at -> at.symbol())
            .filter(Objects::nonNull)
            .<Site>map(symbol -> new Site.Relocation(0, 0, symbol, 0))
            .toList();
    return new MachineCode(new byte[0], 0, tables, Map.of(), 0, this);
  }
}
