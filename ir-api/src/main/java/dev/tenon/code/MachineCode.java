package dev.tenon.code;

import dev.tenon.ir.FrameArea;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function's code. It is position-independent apart from its sites, and holds its own tables and
 * numeric constants.
 *
 * @param frameSize the frame's bytes, the return address included
 * @param sites in the order of their offsets; a mark comes before other sites at its offset
 * @param areas for each frame area, its distance from the stack pointer
 * @param vectorBytes how much of each vector register a host must keep when it stops the code at a
 *     poll; zero for code without vectors
 * @param unencoded where the linkage writes the whole file itself, what it needs for that in place
 *     of the bytes. The sites then only name symbols.
 */
public record MachineCode(
    byte[] bytes,
    int frameSize,
    List<Site> sites,
    Map<FrameArea, Integer> areas,
    int vectorBytes,
    @Nullable Object unencoded) {
  /** Code that is all in its bytes. */
  public MachineCode(
      byte[] bytes,
      int frameSize,
      List<Site> sites,
      Map<FrameArea, Integer> areas,
      int vectorBytes) {
    this(bytes, frameSize, sites, areas, vectorBytes, null);
  }

  /** Code without vectors. */
  public MachineCode(byte[] bytes, int frameSize, List<Site> sites, Map<FrameArea, Integer> areas) {
    this(bytes, frameSize, sites, areas, 0);
  }
}
