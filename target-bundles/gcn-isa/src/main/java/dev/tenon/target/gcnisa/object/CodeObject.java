package dev.tenon.target.gcnisa.object;

import dev.tenon.target.gcnisa.Chip;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A code object that has been read, from any compiler.
 *
 * @param xnack whether it may run with page faults replayed
 * @param ecc whether it may run with SRAM ECC
 * @param linked whether a runtime could load it. If not, its addresses are only offsets in
 *     sections.
 * @param routines all its code: the kernels, and the functions that they call
 * @param segments what a runtime loads
 */
public record CodeObject(
    Chip chip,
    boolean xnack,
    boolean ecc,
    boolean linked,
    List<Routine> routines,
    List<Segment> segments) {
  static final int EM_AMDGPU = 224;
  static final int OS_HSA = 64;
  static final String NOTE_OWNER = "AMDGPU";
  static final int NOTE_TYPE = 32;

  /**
   * A kernel or function.
   *
   * @param descriptor a function has none
   * @param metadata a kernel needs it to be launched
   */
  public record Routine(
      String name,
      long address,
      byte[] code,
      @Nullable Descriptor descriptor,
      @Nullable Metadata metadata) {}

  /** Memory at an address from the start of the loaded object. Past its bytes it is zero. */
  public record Segment(long address, long size, byte[] bytes) {}

  /**
   * Reads a file's bytes.
   *
   * @throws BadFileException if they are no code object for one of the chips, or a damaged one
   */
  public static CodeObject read(byte[] file) {
    return new CodeObjectReader(file).read();
  }

  /** The routines that have a descriptor. */
  public List<Routine> kernels() {
    return routines.stream().filter(routine -> routine.descriptor() != null).toList();
  }

  public Optional<Routine> kernel(String name) {
    return kernels().stream().filter(kernel -> kernel.name().equals(name)).findFirst();
  }
}
