package dev.tenon.code;

import dev.tenon.ir.FrameArea;
import java.util.List;
import java.util.Map;

/**
 * A function's code. It is position-independent apart from its sites, and holds its own tables and
 * numeric constants.
 *
 * @param frameSize the frame's bytes, the return address included
 * @param sites in the order of their offsets; a mark comes before other sites at its offset
 * @param areas for each frame area, its distance from the stack pointer
 * @param vectorBytes how much of each vector register a host must keep when it stops the code at a
 *     poll; zero for code without vectors
 */
public record MachineCode(
    byte[] bytes, int frameSize, List<Site> sites, Map<FrameArea, Integer> areas, int vectorBytes) {
  /** Code without vectors. */
  public MachineCode(byte[] bytes, int frameSize, List<Site> sites, Map<FrameArea, Integer> areas) {
    this(bytes, frameSize, sites, areas, 0);
  }
}
