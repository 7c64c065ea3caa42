package dev.tenon.target.gcnemulator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Has LLVM make kernels of pieces of assembly text. Each takes an array of bytes, whose address it
 * finds in s[8:9], and an array of ints, to which it writes one register's lanes at the end.
 */
final class Snippets {
  /** Instructions with semicolons between them, and the register whose value is wanted. */
  record Snippet(String code, String register) {}

  private static final String KERNEL =
      """
      .text
      .globl NAME
      .p2align 8
      .type NAME,@function
      NAME:
      s_load_dwordx2 s[8:9], KERNARG, 0
      s_load_dwordx2 s[12:13], KERNARG, 16
      v_lshlrev_b32 v4, 2, v0
      v_mov_b32 v14, v4
      s_waitcnt lgkmcnt(0)
      CODE
      s_mov_b64 exec, -1
      v_mov_b32 v13, REGISTER
      v_mov_b32 v15, s13
      ADD v14, vcc, s12, v14
      ADDC v15, vcc, 0, v15, vcc
      flat_store_dword v[14:15], v13
      s_endpgm
      .size NAME, .-NAME
      .rodata
      .p2align 6
      .amdhsa_kernel NAME
      .amdhsa_user_sgpr_kernarg_segment_ptr 1
      .amdhsa_group_segment_fixed_size 512
      .amdhsa_private_segment_fixed_size 16
      .amdhsa_kernarg_size 44
      .amdhsa_float_denorm_mode_32 3
      .amdhsa_next_free_sgpr 16
      OWN
      .end_amdhsa_kernel
      """;
  private static final String METADATA =
      """
      - {.name: NAME, .symbol: NAME.kd, .kernarg_segment_size: 44, .kernarg_segment_align: 8,
         .group_segment_fixed_size: 512, .private_segment_fixed_size: 16, .wavefront_size: 64,
         .sgpr_count: 22, .vgpr_count: 16, .max_flat_workgroup_size: GROUP, .args: [
         {.offset: 0, .size: 8, .value_kind: global_buffer, .type_name: 'char*'},
         {.offset: 8, .size: 4, .value_kind: by_value},
         {.offset: 16, .size: 8, .value_kind: global_buffer, .type_name: 'int*'},
         {.offset: 24, .size: 4, .value_kind: by_value},
         {.offset: 32, .size: 8, .value_kind: global_buffer},
         {.offset: 40, .size: 4, .value_kind: by_value}]}
      """;

  private Snippets() {}

  /** A code object whose kernels are k0, k1 and so on. */
  static byte[] assemble(Chip chip, int groupSize, List<Snippet> snippets, Path directory)
      throws IOException {
    StringBuilder text = new StringBuilder();
    StringBuilder metadata =
        new StringBuilder(".amdgpu_metadata\namdhsa.version: [1, 2]\namdhsa.kernels:\n");
    for (int i = 0; i < snippets.size(); i++) {
      text.append(kernel(chip, snippets.get(i)).replace("NAME", "k" + i));
      metadata.append(METADATA.replace("NAME", "k" + i).replace("GROUP", "" + groupSize));
    }
    Path relocatable = directory.resolve(chip + ".o");
    Path linked = directory.resolve(chip + ".out");
    List<String> target = List.of("-triple=amdgcn-amd-amdhsa", "-mcpu=" + chip);
    Tool.LLVM_MC.pipe(
        text + "" + metadata + ".end_amdgpu_metadata\n",
        target,
        "-filetype=obj",
        "-o",
        relocatable);
    Tool.LLD.run("-shared", "-o", linked, relocatable);
    return Files.readAllBytes(linked);
  }

  private static String kernel(Chip chip, Snippet snippet) {
    boolean architected = chip.has(Feature.ARCHITECTED_SCRATCH);
    String scratch =
        architected
            ? ".amdhsa_enable_private_segment 1"
            : ".amdhsa_user_sgpr_private_segment_buffer 1\n.amdhsa_system_sgpr_private_segment_wavefront_offset 1";
    String vgprs =
        chip.has(Feature.ACCUMULATORS)
            ? ".amdhsa_next_free_vgpr 24\n.amdhsa_accum_offset 16"
            : ".amdhsa_next_free_vgpr 16";
    String carry = chip == Chip.GFX803 ? "_u32" : "_co_u32";
    return KERNEL
        .replace("OWN", scratch + "\n" + vgprs)
        .replace("KERNARG", architected ? "s[0:1]" : "s[4:5]")
        .replace("ADDC", "v_addc" + carry)
        .replace("ADD", "v_add" + carry)
        .replace("REGISTER", snippet.register())
        .replace("CODE", snippet.code().replace(';', '\n'));
  }
}
