package dev.tenon.platform;

import java.util.List;

/** Runs a target's kernels without its hardware. A bundle offers it as a service. */
public interface Emulator {
  /** The name of the target. */
  String target();

  /**
   * Finds a kernel in the bytes of a file.
   *
   * @throws IllegalArgumentException with a message for the user, if the file is unusable
   */
  Kernel load(byte[] object, String name);

  /** A kernel, which can be run any number of times. */
  interface Kernel {
    /** Those after the index. */
    List<Parameter> parameters();

    /**
     * Runs the work-items from 0 up to {@code items}. If the code is at fault, this throws an
     * unchecked exception whose message says how and where.
     *
     * @param arguments the little-endian bytes of each. An array's are changed in place
     * @param limit how many instructions one wave of items may execute
     */
    Outcome run(int items, List<byte[]> arguments, long limit);
  }

  /** Its type is primitive, or an array of such. */
  record Parameter(String name, Class<?> type) {}

  /**
   * How a launch ended.
   *
   * @param instructions summed over the waves
   * @param error 0, or the code of an exception that stopped some item
   */
  record Outcome(long instructions, int error) {}
}
