package dev.tenon.target.gcnisa.object;

/**
 * One entry of a kernel's {@code .args}. Pointers are into global memory.
 *
 * @param name empty if the metadata has none
 * @param typeName as in C, such as {@code float*}; empty if the metadata has none
 * @param valueKind such as {@link #BY_VALUE}, {@link #GLOBAL_BUFFER} or {@code
 *     hidden_block_count_x}
 */
public record Argument(String name, String typeName, int offset, int size, String valueKind) {
  public static final String BY_VALUE = "by_value";
  public static final String GLOBAL_BUFFER = "global_buffer";
}
