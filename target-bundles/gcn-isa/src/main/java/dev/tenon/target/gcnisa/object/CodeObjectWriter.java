package dev.tenon.target.gcnisa.object;

import dev.tenon.elf.ElfReader;
import dev.tenon.elf.SharedObject;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.binary.Assembler;
import dev.tenon.target.gcnisa.binary.Encoder;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Sopp;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Makes a code object of version 4 from finished kernels, as a file that the runtime loads or as
 * assembly text. Its code runs whether or not the device has XNACK and ECC turned on.
 */
public final class CodeObjectWriter {
  /** One kernel, at an offset in the code. */
  record Placed(Kernel kernel, Signature signature, Assembler code, int offset) {}

  static final int TABLE_ALIGNMENT = 16;

  /** The header's byte for version 4. */
  private static final int ABI_VERSION = 2;

  private static final int XNACK_ANY = 0x100;
  private static final int SRAM_ECC_ANY = 0x400;

  /** The instruction cache reads ahead, by as much as this on gfx90a, so the code is padded. */
  static final int PADDING_BYTES = 1024;

  private final Chip chip;
  private final List<Placed> entries = new ArrayList<>();
  private final Map<String, byte[]> tables = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();
  private int codeBytes;

  public CodeObjectWriter(Chip chip) {
    this.chip = chip;
  }

  /**
   * Adds a kernel, which the caller has validated.
   *
   * @throws IllegalArgumentException if it is unfinished, cannot be encoded, or its name is taken
   */
  public CodeObjectWriter add(Kernel kernel, Signature signature) {
    if (kernel.stage() != Stage.FINAL || kernel.chip() != chip) {
      throw new IllegalArgumentException(kernel.name() + " is not final code for " + chip);
    }
    Assembler code = new Assembler(kernel);
    claim(kernel.name());
    int offset = align(codeBytes, Descriptor.ENTRY_ALIGNMENT);
    entries.add(new Placed(kernel, signature, code, offset));
    codeBytes = offset + code.size();
    return this;
  }

  /**
   * Adds constants for {@link Instruction#symbol}, aligned to 16 bytes. The same table may come
   * twice.
   */
  public CodeObjectWriter addTable(String name, byte[] bytes) {
    if (!Arrays.equals(tables.get(name), bytes)) {
      claim(name);
      tables.put(name, bytes.clone());
    }
    return this;
  }

  /** The linked file. */
  public byte[] bytes() {
    Map<String, Integer> tableOffsets = new HashMap<>();
    int tableBytes = 0;
    for (Map.Entry<String, byte[]> table : tables.entrySet()) {
      tableOffsets.put(table.getKey(), tableBytes);
      tableBytes = align(tableBytes + table.getValue().length, TABLE_ALIGNMENT);
    }
    int descriptors = align(tableBytes, Descriptor.BYTES);
    ByteBuffer constants = ByteBuffer.allocate(descriptors + entries.size() * Descriptor.BYTES);
    tableOffsets.forEach(
        (name, offset) -> constants.put(offset, Objects.requireNonNull(tables.get(name))));

    SharedObject file = layOut(descriptors, constants.capacity());
    ByteBuffer code = ByteBuffer.wrap(padded());
    constants.position(descriptors);
    for (Placed entry : entries) {
      int distance = file.codeAddress() + entry.offset() - file.constantsAddress();
      Map<String, Integer> fromCode = new HashMap<>(tableOffsets);
      fromCode.replaceAll((_, offset) -> offset - distance);
      code.put(entry.offset(), entry.code().bytes(fromCode));
      constants.put(
          Descriptor.of(entry.kernel(), entry.signature(), distance - constants.position())
              .bytes());
    }
    return file.bytes(constants.array(), code.array(), Descriptor.ENTRY_ALIGNMENT);
  }

  /** The text, for {@code llvm-mc -triple=amdgcn-amd-amdhsa} and then {@code ld.lld -shared}. */
  public String assembly() {
    return AssemblyFile.of(target(), entries, tables, metadata());
  }

  private SharedObject layOut(int descriptors, int constantBytes) {
    List<SharedObject.Export> exports = new ArrayList<>();
    int descriptor = descriptors;
    for (Placed entry : entries) {
      String name = entry.kernel().name();
      exports.add(new SharedObject.Export(name, true, entry.offset(), entry.code().size()));
      exports.add(
          new SharedObject.Export(
              name + Metadata.DESCRIPTOR_SUFFIX, false, descriptor, Descriptor.BYTES));
      descriptor += Descriptor.BYTES;
    }
    int flags =
        chip.machine()
            | (chip.has(Feature.XNACK) ? XNACK_ANY : 0)
            | (chip.has(Feature.SRAM_ECC) ? SRAM_ECC_ANY : 0);
    return new SharedObject(
        new SharedObject.Identity(CodeObject.EM_AMDGPU, flags, CodeObject.OS_HSA, ABI_VERSION),
        new ElfReader.Note(
            CodeObject.NOTE_OWNER, CodeObject.NOTE_TYPE, MessagePack.write(metadata())),
        exports,
        constantBytes);
  }

  /** Room for the code, full of {@code s_nop}. */
  private byte[] padded() {
    ByteBuffer code =
        ByteBuffer.allocate(codeBytes + (Chips.FROM_GFX90A.contains(chip) ? PADDING_BYTES : 0));
    byte[] nop = Encoder.encode(Instruction.of(Sopp.S_NOP), chip);
    while (code.hasRemaining()) {
      code.put(nop);
    }
    return code.array();
  }

  private Map<String, Object> metadata() {
    Map<String, Object> tree = new TreeMap<>();
    tree.put(
        Metadata.KERNELS,
        entries.stream().map(it -> Metadata.of(it.kernel(), it.signature()).tree()).toList());
    tree.put(Metadata.TARGET, target());
    tree.put("amdhsa.version", List.of(1, 1));
    return tree;
  }

  private String target() {
    return "amdgcn-amd-amdhsa--" + chip;
  }

  private void claim(String name) {
    if (!names.add(name)) {
      throw new IllegalArgumentException("the symbol " + name + " is defined twice");
    }
  }

  private static int align(int offset, int alignment) {
    return Math.ceilDiv(offset, alignment) * alignment;
  }
}
