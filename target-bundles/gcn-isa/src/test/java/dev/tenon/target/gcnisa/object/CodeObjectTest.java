package dev.tenon.target.gcnisa.object;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.elf.BadFileException;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.binary.Assembler;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.text.MirText;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodeObjectTest {
  private static final byte[] TABLE = {3, 1, 4, 1, 5};
  private static final List<String> NAMES = List.of("K_first", "K_größe$2");
  private static final List<Argument> ARGUMENTS =
      List.of(
          new Argument("y", "float*", 0, 8, Argument.GLOBAL_BUFFER),
          new Argument("n", "", 8, 4, Argument.BY_VALUE));

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void theFileEqualsWhatLlvmMakesOfTheText(Chip chip) throws IOException {
    Path object = directory.resolve("k.o");
    Path linked = directory.resolve("k.hsaco");
    Tool.LLVM_MC.pipe(
        writer(chip).assembly(),
        "-triple=amdgcn-amd-amdhsa",
        "-mcpu=" + chip,
        "-filetype=obj",
        "-o",
        object);
    Tool.LLD.run("-shared", object, "-o", linked);
    byte[] ourFile = writer(chip).bytes();
    byte[] theirFile = Files.readAllBytes(linked);
    assertArrayEquals(Arrays.copyOf(theirFile, 24), Arrays.copyOf(ourFile, 24));
    assertArrayEquals(
        Arrays.copyOfRange(theirFile, 48, 52), Arrays.copyOfRange(ourFile, 48, 52), "the flags");

    CodeObject ours = CodeObject.read(ourFile);
    CodeObject theirs = CodeObject.read(theirFile);
    for (String name : NAMES) {
      Routine our = ours.kernel(name).orElseThrow();
      Routine their = theirs.kernel(name).orElseThrow();
      assertEquals(their.metadata(), our.metadata());
      assertEquals(ARGUMENTS, our.metadata().arguments());
      assertArrayEquals(
          without(their.descriptor().bytes(), 16, 24), without(our.descriptor().bytes(), 16, 24));
      assertArrayEquals(without(their.code(), 8, 12), without(our.code(), 8, 12));
      assertArrayEquals(TABLE, table(ours, our));
      assertArrayEquals(TABLE, table(theirs, their));
    }
    assertEquals(
        NAMES,
        CodeObject.read(Files.readAllBytes(object)).kernels().stream().map(Routine::name).toList());
  }

  @ParameterizedTest
  @EnumSource
  void llvmReadsTheFile(Chip chip) throws IOException {
    Path file = Files.write(directory.resolve("k.hsaco"), writer(chip).bytes());
    Tool.Result read = Tool.llvm("llvm-readelf").attempt("", "--all", "--hash-symbols", file);
    assertEquals("", read.error());
    assertTrue(read.output().contains("amdgcn-amd-amdhsa--" + chip), read.output());
    assertFalse(read.output().contains("Invalid"), read.output());
    String descriptors = Tool.llvm("llvm-objdump").run("-D", "-j", ".rodata", file);
    assertTrue(descriptors.contains(".amdhsa_group_segment_fixed_size 128"), descriptors);
  }

  @Test
  void everyTruncationIsAnError() {
    byte[] file = writer(Chip.GFX900).bytes();
    for (int length = 1; length < file.length; length += 7) {
      assertTrue(error(Arrays.copyOf(file, length)).startsWith("truncated"), "at " + length);
    }
  }

  @Test
  void aForeignFileIsNamed() {
    assertEquals("the file is empty", error(new byte[0]));
    assertEquals("not an ELF file", error("hello".getBytes(StandardCharsets.UTF_8)));
    assertEquals("an ELF file, but not a 64-bit, little-endian one", errorWith(4, 1));
    assertEquals("an ELF file for x86-64, not an AMDGPU code object", errorWith(18, 62));
    assertEquals("a code object of version 2. Tenon reads 3 to 6", errorWith(8, 0));
  }

  @Test
  void anotherChipIsNamedByItsMetadataOrElseItsNumber() throws IOException {
    Path object = directory.resolve("k.o");
    String note =
        ".amdgpu_metadata\n{amdhsa.target: amdgcn-amd-amdhsa--gfx1030, amdhsa.version: [1, 2], amdhsa.kernels: []}\n.end_amdgpu_metadata";
    for (String text : List.of(note, "")) {
      Tool.LLVM_MC.pipe(
          text, "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-filetype=obj", "-o", object);
      assertEquals(
          "a code object for another chip (%s). Tenon knows [gfx803, gfx900, gfx906, gfx90a, gfx942]"
              .formatted(text.isEmpty() ? "machine 0x36" : "gfx1030"),
          error(Files.readAllBytes(object)));
    }
  }

  @Test
  void aBranchThatIsTooFarIsRefused() {
    Kernel kernel = MirText.parse("kernel k gfx900 final\nb0:\ns_branch -> b1\nb1:\ns_endpgm");
    kernel
        .blocks()
        .getFirst()
        .instructions()
        .addAll(Collections.nCopies(32767, Instruction.of(Sopp.S_NOP)));
    assertEquals(32769 * 4, new Assembler(kernel).size());
    kernel.blocks().getFirst().add(Instruction.of(Sopp.S_NOP));
    assertTrue(
        assertThrows(IllegalArgumentException.class, () -> new Assembler(kernel))
            .getMessage()
            .startsWith("k is too large"));
  }

  private static CodeObjectWriter writer(Chip chip) {
    Set<Input> inputs =
        EnumSet.of(
            Input.KERNARG_SEGMENT_PTR,
            Input.WORKGROUP_ID_X,
            Input.PRIVATE_SEGMENT_WAVEFRONT_OFFSET);
    if (!chip.has(Feature.ARCHITECTED_SCRATCH)) {
      inputs.addAll(List.of(Input.PRIVATE_SEGMENT_BUFFER, Input.FLAT_SCRATCH_INIT));
    }
    CodeObjectWriter writer = new CodeObjectWriter(chip).addTable("other", new byte[3]);
    for (String name : NAMES) {
      writer.add(MirText.parse(code(name, chip)), new Signature(ARGUMENTS, inputs, 256));
      writer.addTable("the table", TABLE);
    }
    return writer;
  }

  /** The bytes at the address that the kernel's first instructions compute. */
  private static byte[] table(CodeObject object, Routine kernel) {
    long address =
        kernel.address()
            + 4
            + ByteBuffer.wrap(kernel.code()).order(ByteOrder.LITTLE_ENDIAN).getInt(8);
    CodeObject.Segment segment =
        object.segments().stream()
            .filter(it -> it.address() <= address && address < it.address() + it.size())
            .findFirst()
            .orElseThrow();
    int start = (int) (address - segment.address());
    return Arrays.copyOfRange(segment.bytes(), start, start + TABLE.length);
  }

  /** With zeros for a distance that depends on the layout. */
  private static byte[] without(byte[] bytes, int from, int to) {
    byte[] copy = bytes.clone();
    Arrays.fill(copy, from, to, (byte) 0);
    return copy;
  }

  private static String errorWith(int offset, int value) {
    byte[] file = writer(Chip.GFX900).bytes();
    file[offset] = (byte) value;
    return error(file);
  }

  private static String error(byte[] file) {
    return assertThrows(BadFileException.class, () -> CodeObject.read(file)).getMessage();
  }

  private static String code(String name, Chip chip) {
    return """
      kernel %s %s final vgprs(13) sgprs(21) vcc lds(128) scratch(16)
      b0:
        s[8:9] = s_getpc_b64 &"the table" "K.java:1"
        s8, scc = s_add_u32 s8, 0
        s9, scc = s_addc_u32 s9, 0, scc
      b1:
        v0.2:v2b = v_mov_b32.sdwa v1.3:v1b src0_sel(BYTE_0) dst_sel(WORD_0) dst_unused(2)
        s0 = s_mov_b32 #1
        s_cbranch_execz exec -> b3
      b2:
        s_branch -> b1
      b3:
        s_endpgm
      """
        .formatted(name, chip);
  }
}
