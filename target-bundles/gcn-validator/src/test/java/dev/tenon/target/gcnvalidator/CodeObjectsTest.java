package dev.tenon.target.gcnvalidator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.elf.BadFileException;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The validator on what LLVM's assembler and clang make. */
class CodeObjectsTest {
  private static final String KERNEL =
      """
      .text
      .globl k
      .p2align 8
      k:
        s_cbranch_execz 0
        v_mov_b32 v3, 0
        s_endpgm
      .rodata
      .p2align 6
      .amdhsa_kernel k
        .amdhsa_next_free_vgpr 4
        .amdhsa_next_free_sgpr 1
        .amdhsa_group_segment_fixed_size 64
      .end_amdhsa_kernel
      """;

  @TempDir Path directory;

  /** With one part of the kernel replaced, it breaks this rule alone. */
  record Change(Rule rule, String part, String replacement) {}

  static List<Change> cases() {
    String move = "v_mov_b32 v3, 0";
    return List.of(
        new Change(Rule.INVALID_INSTRUCTION, move, ".long 0xffffffff"),
        new Change(Rule.INVALID_INSTRUCTION, move, ".long 0x76000501 ; v_fmac_f32, of gfx906"),
        new Change(Rule.INVALID_INSTRUCTION, move, ".long 0x7e0002d1 ; a reserved source"),
        new Change(Rule.UNKNOWN_INSTRUCTION, move, "v_cubeid_f32 v0, v1, v2, v3"),
        new Change(Rule.UNKNOWN_INSTRUCTION, move, "image_load v0, v1, s[0:7] dmask:1"),
        new Change(Rule.UNKNOWN_INSTRUCTION, move, "v_mul_legacy_f32 v0, 0xffffff00, v1"),
        new Change(Rule.BRANCH_TARGET, "execz 0", "execz 9"),
        new Change(Rule.BRANCH_TARGET, "execz 0", "execz 1\n v_mov_b32 v0, 1000"),
        new Change(Rule.DESCRIPTOR, "size 64", "size 65540"),
        new Change(Rule.DESCRIPTOR, "k:", "s_nop 0\nk:"),
        new Change(Rule.DESCRIPTOR, "group_segment", "private_segment"),
        new Change(Rule.REGISTER_BOUNDS, "v3", "v4"),
        new Change(Rule.CFG_END, "s_endpgm", ""),
        new Change(Rule.CONSTANT_BUS, move, ".long 0xd1010000, 0x00000200 ; v_add_f32 v0, s0, s1"),
        new Change(Rule.TUPLE_ALIGNMENT, move, ".long 0xbe810180 ; s_mov_b64 s[1:2], 0"),
        new Change(Rule.CLAUSE, move, storeAndLoads(5)),
        new Change(Rule.DISTANT_CLAUSE, move, storeAndLoads(6)),
        new Change(Rule.WAIT_COUNT, move, "ds_read_b32 v3, v0\n" + move));
  }

  /** One clause, whose last load overwrites what its store reads. */
  private static String storeAndLoads(int loads) {
    return "global_store_dword v[0:1], v2, off\n"
        + "global_load_dword v3, v[0:1], off\n".repeat(loads - 1)
        + "global_load_dword v2, v[0:1], off";
  }

  @Test
  void anUnchangedKernelPasses() throws IOException {
    assertEquals(List.of(), check(assemble(KERNEL)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aChangedKernelFails(Change change) throws IOException {
    List<Finding> findings = check(assemble(KERNEL.replace(change.part(), change.replacement())));
    assertEquals(
        List.of(change.rule()), findings.stream().map(Finding::rule).toList(), findings::toString);
  }

  @ParameterizedTest
  @EnumSource
  void clangsCodePassesAndNeedsItsNops(Chip chip) throws IOException {
    CodeObject object = CodeObject.read(compile(chip));
    assertEquals(
        List.of(),
        check(object).stream()
            .filter(it -> it.rule().isError() || it.rule() == Rule.UNKNOWN_INSTRUCTION)
            .toList());
    assertEquals(5, object.routines().size());

    // So the hazards' table is neither stricter than LLVM's nor, where this code goes, laxer.
    int nops = 0;
    for (CodeObject.Routine routine : object.kernels()) {
      Kernel kernel = new Disassembly(object, routine).subject(_ -> {}).kernel();
      for (Block block : kernel.blocks()) {
        List<Instruction> code = block.instructions();
        for (int i = 0; i < code.size(); i++) {
          if (code.get(i).opcode() == Sopp.S_NOP) {
            Instruction nop = code.remove(i);
            String place =
                code.subList(Math.max(0, i - 5), i)
                    + " and "
                    + code.subList(i, Math.min(i + 1, code.size()));
            assertTrue(
                Validator.check(kernel).stream()
                    .anyMatch(it -> it.rule().group() == Rule.Group.TIMING),
                "no s_nop is needed between " + place);
            code.add(i, nop);
            nops++;
          }
        }
      }
    }
    assertTrue(nops > 0);
  }

  @Test
  void aDamagedFileGivesFindingsOrAnError() throws IOException {
    byte[] sound =
        assemble(
            KERNEL,
            "v_add_f32 v0, 1.5, v1\n ds_read_b32 v0, v1\n global_load_dword v0, v[0:1], off\n"
                .repeat(20));
    Random random = new Random(1);
    int flawed = 0;
    for (int i = 0; i < 1000; i++) {
      byte[] file = sound.clone();
      random.ints(4, 0, file.length).forEach(at -> file[at] = (byte) random.nextInt());
      try {
        flawed += check(CodeObject.read(file)).isEmpty() ? 0 : 1;
      } catch (BadFileException expected) {
        assertFalse(expected.getMessage().isBlank());
      }
    }
    assertTrue(flawed > 100, flawed + " had findings");
  }

  private byte[] compile(Chip chip) throws IOException {
    Path file = directory.resolve("corpus.hsaco");
    Tool.llvm("clang")
        .pipe(
            Case.resource("corpus.cl"),
            "-x",
            "cl",
            "-cl-no-stdinc",
            "-target",
            "amdgcn-amd-amdhsa",
            "-mcpu=" + chip,
            "-nogpulib",
            "-O2",
            "-o",
            file,
            "-");
    return Files.readAllBytes(file);
  }

  private CodeObject assemble(String text) throws IOException {
    return CodeObject.read(assemble(text, ""));
  }

  private byte[] assemble(String text, String prologue) throws IOException {
    Path file = directory.resolve("k.o");
    Tool.LLVM_MC.pipe(
        text.replace("k:\n", "k:\n" + prologue),
        "-triple=amdgcn-amd-amdhsa",
        "-mcpu=gfx900",
        "-filetype=obj",
        "-o",
        file);
    return Files.readAllBytes(file);
  }

  private static List<Finding> check(CodeObject object) {
    Report report = new Report();
    Validator.check(object, report);
    return report.findings();
  }
}
