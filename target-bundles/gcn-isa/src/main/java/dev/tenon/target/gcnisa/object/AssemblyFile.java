package dev.tenon.target.gcnisa.object;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Quoted;
import dev.tenon.target.gcnisa.object.CodeObjectWriter.Placed;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A code object as the text that LLVM's assembler reads. */
final class AssemblyFile {
  private static final int BYTES_A_LINE = 16;

  private final StringBuilder text = new StringBuilder();

  private AssemblyFile() {}

  static String of(
      String target,
      List<Placed> kernels,
      Map<String, byte[]> tables,
      Map<String, Object> metadata) {
    AssemblyFile file = new AssemblyFile();
    file.line(".amdgcn_target", Quoted.of(target));
    file.line(".amdhsa_code_object_version", 4);
    file.line(".text", "");
    for (int i = 0; i < kernels.size(); i++) {
      file.code(kernels.get(i), ".L" + i + "_");
    }
    if (kernels.stream().anyMatch(it -> Chips.FROM_GFX90A.contains(it.kernel().chip()))) {
      file.line(".fill", CodeObjectWriter.PADDING_BYTES / 4 + ", 4, 0xbf800000 ; s_nop 0");
    }
    file.line(".rodata", "");
    tables.forEach(file::table);
    kernels.forEach(file::descriptor);
    file.line(".amdgpu_metadata", "");
    file.text.append("---");
    file.yaml(metadata, "\n");
    file.text.append("\n...\n");
    file.line(".end_amdgpu_metadata", "");
    return file.text.toString();
  }

  private void code(Placed entry, String labels) {
    String name = Quoted.unlessPlain(entry.kernel().name());
    line(".globl", name);
    line(".protected", name);
    line(".balign", Descriptor.ENTRY_ALIGNMENT);
    line(".type", name + ",@function");
    text.append(name).append(":\n").append(entry.code().text(labels));
    line(".size", name + ", .-" + name);
  }

  private void table(String name, byte[] bytes) {
    line(".balign", CodeObjectWriter.TABLE_ALIGNMENT);
    text.append(Quoted.unlessPlain(name)).append(":\n");
    HexFormat hex = HexFormat.ofDelimiter(", ").withPrefix("0x");
    for (int i = 0; i < bytes.length; i += BYTES_A_LINE) {
      line(".byte", hex.formatHex(bytes, i, Math.min(i + BYTES_A_LINE, bytes.length)));
    }
  }

  private void descriptor(Placed entry) {
    Kernel kernel = entry.kernel();
    Chip chip = kernel.chip();
    Signature signature = entry.signature();
    Descriptor descriptor = Descriptor.of(kernel, signature, 0);
    boolean architected = chip.has(Feature.ARCHITECTED_SCRATCH);
    line(".balign", Descriptor.BYTES);
    line(".amdhsa_kernel", Quoted.unlessPlain(kernel.name()));
    field("group_segment_fixed_size", descriptor.ldsBytes());
    field("private_segment_fixed_size", descriptor.scratchBytes());
    field("kernarg_size", descriptor.kernargBytes());
    for (Input input : Input.values()) {
      if (descriptor.has(input) || input == Input.WORKGROUP_ID_X) { // LLVM's default for that is 1.
        String name =
            (input.isUser() ? "user_sgpr_" : "system_sgpr_")
                + input.name().toLowerCase(Locale.ROOT);
        field(
            input.sgprs(chip) == 0 ? "enable_private_segment" : name,
            descriptor.has(input) ? 1 : 0);
      }
    }
    field("next_free_vgpr", Math.max(1, kernel.resources().vgprs()));
    field("next_free_sgpr", signature.numberedSgprs(kernel));
    if (chip.has(Feature.ACCUMULATORS)) {
      field("accum_offset", descriptor.vgprs(chip));
    }
    field("reserve_vcc", kernel.resources().vcc() ? 1 : 0);
    if (!architected) {
      field("reserve_flat_scratch", signature.usesFlatScratch() ? 1 : 0);
    }
    field("float_denorm_mode_32", descriptor.floatMode() >> 4 & 3);
    field("float_denorm_mode_16_64", descriptor.floatMode() >> 6);
    line(".end_amdhsa_kernel", "");
  }

  /**
   * Strings are tagged, or LLVM would take a parameter named {@code n} or {@code y} for a boolean.
   */
  private void yaml(Object tree, String newline) {
    switch (tree) {
      case Map<?, ?> map ->
          map.forEach(
              (key, value) -> {
                text.append(newline).append(key).append(':');
                yaml(value, newline + "  ");
              });
      case List<?> list when !list.isEmpty() && list.getFirst() instanceof Map ->
          list.forEach(
              element -> {
                text.append(newline).append('-');
                yaml(element, newline + "  ");
              });
      case String string -> text.append(" !str ").append(Quoted.of(string));
      default -> text.append(' ').append(tree);
    }
  }

  private void field(String name, int value) {
    line("\t.amdhsa_" + name, value);
  }

  private void line(String directive, Object argument) {
    text.append(("\t" + directive + " " + argument).stripTrailing()).append('\n');
  }
}
