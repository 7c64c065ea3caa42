package dev.tenon.target.gcnisa.object;

import dev.tenon.elf.BadFileException;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the note of a code object says about one kernel.
 *
 * @param symbol that of its descriptor
 * @param sgprs including the reserved ones
 * @param vgprs including the accumulators
 * @param requiredGroupSize in x, y and z; empty if any size up to the greatest will do
 */
public record Metadata(
    String name,
    String symbol,
    List<Argument> arguments,
    int kernargBytes,
    int ldsBytes,
    int scratchBytes,
    int sgprs,
    int vgprs,
    int maxGroupSize,
    List<Integer> requiredGroupSize) {

  static final String KERNELS = "amdhsa.kernels";
  static final String TARGET = "amdhsa.target";
  static final String DESCRIPTOR_SUFFIX = ".kd";

  static Metadata of(Kernel kernel, Signature signature) {
    Resources resources = kernel.resources();
    return new Metadata(
        kernel.name(),
        kernel.name() + DESCRIPTOR_SUFFIX,
        signature.arguments(),
        signature.kernargBytes(),
        resources.ldsBytes(),
        resources.scratchBytes(),
        signature.sgprs(kernel),
        Math.max(1, resources.vgprs()),
        signature.groupSize(),
        List.of(signature.groupSize(), 1, 1));
  }

  /** The kernels of a note. */
  static List<Metadata> read(Object note) {
    List<Metadata> kernels = new ArrayList<>();
    for (Object kernel : list(note, KERNELS)) {
      List<Argument> arguments = new ArrayList<>();
      for (Object argument : list(kernel, ".args")) {
        arguments.add(
            new Argument(
                optionalText(argument, ".name"),
                optionalText(argument, ".type_name"),
                number(argument, ".offset"),
                number(argument, ".size"),
                get(argument, ".value_kind", String.class)));
      }
      kernels.add(
          new Metadata(
              get(kernel, ".name", String.class),
              get(kernel, ".symbol", String.class),
              List.copyOf(arguments),
              number(kernel, ".kernarg_segment_size"),
              number(kernel, ".group_segment_fixed_size"),
              number(kernel, ".private_segment_fixed_size"),
              number(kernel, ".sgpr_count"),
              number(kernel, ".vgpr_count"),
              number(kernel, ".max_flat_workgroup_size"),
              list(kernel, ".reqd_workgroup_size").stream()
                  .map(it -> count(it, ".reqd_workgroup_size"))
                  .toList()));
    }
    return kernels;
  }

  /** The chip that a note names, which version 3 does not. */
  static Optional<String> chipName(Object note) {
    Matcher name = Pattern.compile("gfx[-0-9a-z]+").matcher(optionalText(note, TARGET));
    return name.find() ? Optional.of(name.group()) : Optional.empty();
  }

  /** As maps, lists, strings and numbers. */
  Map<String, Object> tree() {
    Map<String, Object> tree = new TreeMap<>();
    tree.put(".name", name);
    tree.put(".symbol", symbol);
    tree.put(".args", arguments.stream().map(Metadata::tree).toList());
    tree.put(".kernarg_segment_size", kernargBytes);
    tree.put(".kernarg_segment_align", Signature.KERNARG_ALIGNMENT);
    tree.put(".group_segment_fixed_size", ldsBytes);
    tree.put(".private_segment_fixed_size", scratchBytes);
    tree.put(".wavefront_size", Chip.LANES);
    tree.put(".sgpr_count", sgprs);
    tree.put(".vgpr_count", vgprs);
    tree.put(".max_flat_workgroup_size", maxGroupSize);
    tree.put(".reqd_workgroup_size", requiredGroupSize);
    return tree;
  }

  private static Map<String, Object> tree(Argument argument) {
    Map<String, Object> tree = new TreeMap<>();
    tree.put(".name", argument.name());
    tree.put(".type_name", argument.typeName());
    tree.values().removeIf(""::equals);
    tree.put(".offset", argument.offset());
    tree.put(".size", argument.size());
    tree.put(".value_kind", argument.valueKind());
    if (argument.valueKind().equals(Argument.GLOBAL_BUFFER)) {
      tree.put(".address_space", "global");
    }
    return tree;
  }

  private static boolean has(Object map, String key) {
    if (map instanceof Map<?, ?> entries) {
      return entries.containsKey(key);
    }
    throw new BadFileException("damaged: the metadata has no map where " + key + " belongs");
  }

  private static <T> T get(Object map, String key, Class<T> type) {
    Object value = has(map, key) ? ((Map<?, ?>) map).get(key) : null;
    if (value == null || !type.isInstance(value)) {
      throw new BadFileException("damaged: the metadata has no usable " + key);
    }
    return type.cast(value);
  }

  private static List<?> list(Object map, String key) {
    return has(map, key) ? get(map, key, List.class) : List.of();
  }

  private static String optionalText(Object map, String key) {
    return has(map, key) ? get(map, key, String.class) : "";
  }

  private static int number(Object map, String key) {
    return count(get(map, key, Object.class), key);
  }

  private static int count(Object value, String key) {
    if (value instanceof Long number && number >= 0 && number <= Integer.MAX_VALUE) {
      return number.intValue();
    }
    throw new BadFileException("damaged: the metadata has no usable " + key);
  }
}
