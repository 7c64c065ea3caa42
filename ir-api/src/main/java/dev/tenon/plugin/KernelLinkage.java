package dev.tenon.plugin;

import dev.tenon.code.MachineCode;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * All that the host {@code native} asks about a machine that is launched and not called, as a GPU
 * is. It takes the place of a {@link NativeLinkage}.
 *
 * <p>Each function is a kernel. It returns nothing, and takes the {@code i32} index of its
 * work-item and the {@code i64} address of its arguments, which it only loads from. An item that
 * fails stores its error code, with the alias class {@link #ERROR}, and returns. The only callees
 * are {@code memset}, {@code memmove}, {@code fmod} and {@code fmodf}, as C has them, which the
 * target must build in place. Otherwise a function is as {@link NativeLinkage} says.
 */
@ConsumerType
public interface KernelLinkage extends Linkage {
  /** The alias class of the word that tells the launcher of a failure. */
  String ERROR = "error";

  /**
   * A member of the C struct that a kernel is launched with.
   *
   * @param type as C spells it; that of a pointer ends in a star
   */
  record Argument(String name, String type, int offset, int bytes) {}

  /** A kernel, to be launched in groups of this many work-items. */
  record Kernel(
      String symbol,
      List<Argument> arguments,
      int argumentBytes,
      int groupSize,
      MachineCode code) {}

  /** Read-only data, which holds no address. */
  @SuppressWarnings("ArrayRecordComponent")
  record Table(String symbol, byte[] bytes, int alignment) {}

  @Override
  default String host() {
    return NativeLinkage.HOST;
  }

  /** The file that a launcher loads. */
  byte[] object(Machine machine, List<Kernel> kernels, List<Table> tables);

  /** The same as text for an assembler. */
  String assembly(Machine machine, List<Kernel> kernels, List<Table> tables);
}
