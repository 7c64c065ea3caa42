package dev.tenon.target.gcnemulator;

import dev.tenon.platform.Emulator.Parameter;
import dev.tenon.target.gcnemulator.wave.Memory;
import dev.tenon.target.gcnemulator.wave.Region;
import dev.tenon.target.gcnisa.object.Argument;
import dev.tenon.target.gcnisa.object.Metadata;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;

/**
 * Reads a kernel's metadata as Java parameters. An array is a pointer and a length. After the last
 * come a pointer to the error word, and the count of items.
 */
final class Convention {
  /** The runtime rounds the arguments' memory up to this, and loads may count on it. */
  private static final int GRANULE = 16;

  private static final int MOST_BYTES = 1 << 20;

  private final Metadata metadata;
  private final List<Argument> explicit;
  private final List<Parameter> parameters = new ArrayList<>();

  /** Throws an {@link IllegalArgumentException} if the kernel follows another convention. */
  Convention(Metadata metadata) {
    this.metadata = metadata;
    explicit =
        metadata.arguments().stream()
            .filter(argument -> !argument.valueKind().startsWith("hidden_"))
            .toList();
    int end = explicit.size() - 2;
    require(
        end >= 0 && isCounted(end),
        "its last arguments are not a pointer to the error word and the count of items");
    require(
        metadata.kernargBytes() <= MOST_BYTES
            && metadata.arguments().stream()
                .allMatch(
                    argument -> argument.offset() <= metadata.kernargBytes() - argument.size()),
        "its arguments do not fit their segment");
    for (int i = 0; i < end; i += parameters.getLast().type().isArray() ? 2 : 1) {
      Argument argument = explicit.get(i);
      String name = argument.name().isEmpty() ? "arg" + (parameters.size() + 1) : argument.name();
      Class<?> type = element(argument);
      if (argument.valueKind().equals(Argument.BY_VALUE)) {
        require(argument.size() == size(type), name + " has not the size of its type");
      } else {
        require(
            i + 1 < end && isCounted(i),
            name + " is neither a value nor a pointer with a length after it");
        type = type.arrayType();
      }
      parameters.add(new Parameter(name, type));
    }
  }

  List<Parameter> parameters() {
    return List.copyOf(parameters);
  }

  /** Puts the arrays and the arguments into memory, and gives the address of the latter. */
  long pass(Memory memory, List<byte[]> values, byte[] error, int items, int groupSize) {
    require(values.size() == parameters.size(), "it takes " + parameters.size() + " arguments");
    byte[] bytes = new byte[Math.ceilDiv(metadata.kernargBytes(), GRANULE) * GRANULE];
    Region segment = new Region("the arguments", 0, bytes, true);
    IdentityHashMap<byte[], Region> arrays = new IdentityHashMap<>();
    Iterator<Argument> next = explicit.iterator();
    for (int i = 0; i < values.size(); i++) {
      Parameter parameter = parameters.get(i);
      byte[] value = values.get(i);
      if (parameter.type().isArray()) {
        put(
            segment,
            next.next(),
            arrays.computeIfAbsent(value, _ -> memory.map(parameter.name(), value, true)).base());
        put(segment, next.next(), value.length / size(parameter.type().componentType()));
      } else {
        System.arraycopy(value, 0, bytes, next.next().offset(), size(parameter.type()));
      }
    }
    put(segment, next.next(), memory.map("the error word", error, true).base());
    put(segment, next.next(), items);
    for (Argument argument : metadata.arguments()) {
      switch (argument.valueKind()) {
        case "hidden_block_count_x" -> put(segment, argument, Math.ceilDiv(items, groupSize));
        case "hidden_group_size_x" -> put(segment, argument, groupSize);
        case "hidden_block_count_y",
            "hidden_block_count_z",
            "hidden_group_size_y",
            "hidden_group_size_z",
            "hidden_grid_dims" ->
            put(segment, argument, 1);
        default -> {}
      }
    }
    return memory.map("the arguments", bytes, false).base();
  }

  private static void put(Region segment, Argument argument, long value) {
    segment.store(argument.offset(), argument.size(), value);
  }

  /** Whether a pointer is there, and an int after it. */
  private boolean isCounted(int index) {
    Argument pointer = explicit.get(index);
    Argument count = explicit.get(index + 1);
    return pointer.valueKind().equals(Argument.GLOBAL_BUFFER)
        && pointer.size() == Long.BYTES
        && count.valueKind().equals(Argument.BY_VALUE)
        && count.size() == Integer.BYTES;
  }

  /** The names are those of C's header, or else of OpenCL C. */
  private Class<?> element(Argument argument) {
    return switch (argument.typeName().replaceFirst("\\*$", "")) {
      case "bool" -> boolean.class;
      case "int8_t", "char", "uchar" -> byte.class;
      case "int16_t", "short" -> short.class;
      case "uint16_t", "ushort" -> char.class;
      case "int32_t", "int", "uint" -> int.class;
      case "int64_t", "long", "ulong" -> long.class;
      case "float" -> float.class;
      case "double" -> double.class;
      default -> throw refusal("it has an argument of the type '" + argument.typeName() + "'");
    };
  }

  private static int size(Class<?> type) {
    return switch (type.getName()) {
      case "boolean", "byte" -> 1;
      case "short", "char" -> 2;
      case "int", "float" -> 4;
      default -> 8;
    };
  }

  private void require(boolean condition, String problem) {
    if (!condition) {
      throw refusal(problem);
    }
  }

  private IllegalArgumentException refusal(String problem) {
    return new IllegalArgumentException(
        metadata.name() + " is not called as Java's kernels are: " + problem);
  }
}
