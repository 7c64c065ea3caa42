package dev.tenon.target.gcnisa.object;

import dev.tenon.elf.BadFileException;
import dev.tenon.elf.ElfReader;
import dev.tenon.elf.ElfReader.Definition;
import dev.tenon.elf.ElfReader.Part;
import dev.tenon.elf.SharedObject.Identity;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import dev.tenon.target.gcnisa.object.CodeObject.Segment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the kernels in an ELF file. It takes versions 3 to 6, linked or not. */
final class CodeObjectReader {
  private static final byte[] OFFLOAD_BUNDLE =
      "__CLANG_OFFLOAD_BUNDLE__".getBytes(StandardCharsets.US_ASCII);
  private static final Map<Integer, String> MACHINES =
      Map.of(3, "x86", 62, "x86-64", 183, "AArch64", 190, "NVIDIA CUDA", 243, "RISC-V");

  /** The byte in the header is two less than the code object's version. */
  private static final int VERSION_3 = 1;

  private static final int VERSION_6 = 4;

  private final ElfReader elf;
  private final List<Definition> definitions;
  private final Map<String, Metadata> metadata = new LinkedHashMap<>();
  private final Chip chip;

  CodeObjectReader(byte[] file) {
    if (Arrays.equals(Arrays.copyOf(file, OFFLOAD_BUNDLE.length), OFFLOAD_BUNDLE)) {
      throw new BadFileException(
          "an offload bundle, not a code object. Take the code object out with clang-offload-bundler --unbundle");
    }
    elf = new ElfReader(file);
    chip = chipOf(elf.identity());
    definitions = elf.definitions();
  }

  CodeObject read() {
    for (Object note : notes()) {
      Metadata.read(note).forEach(it -> metadata.put(it.symbol(), it));
    }
    Map<Definition, Routine> routines = new LinkedHashMap<>();
    for (Definition symbol : definitions) {
      if (symbol.name().endsWith(Metadata.DESCRIPTOR_SUFFIX) && !symbol.function()) {
        addKernel(symbol, routines);
      }
    }
    if (!metadata.isEmpty()) {
      throw new BadFileException(
          "damaged: the metadata names "
              + metadata.keySet().iterator().next()
              + ", and there is no such descriptor");
    }
    List<Segment> segments = new ArrayList<>();
    for (int i = 0; i < elf.sections().size(); i++) {
      Part section = elf.sections().get(i);
      if (section.isLoaded()) {
        byte[] bytes = ElfReader.copy(section, 0, section.bytes().limit(), "a section");
        segments.add(new Segment(section.address(), section.size(), bytes));
      }
      if (section.isExecutable() && section.size() > 0) {
        addFunctions(i, routines);
      }
    }
    return new CodeObject(
        chip,
        mayReplay(),
        mayHaveEcc(),
        elf.isLinked(),
        List.copyOf(routines.values()),
        List.copyOf(segments));
  }

  private List<Object> notes() {
    return elf.notes().stream()
        .filter(
            note ->
                note.owner().equals(CodeObject.NOTE_OWNER)
                    && note.type() == CodeObject.NOTE_TYPE
                    && elf.identity().osAbi() == CodeObject.OS_HSA)
        .map(note -> MessagePack.read(note.content()))
        .toList();
  }

  private Chip chipOf(Identity identity) {
    if (identity.machine() != CodeObject.EM_AMDGPU) {
      String machine = MACHINES.getOrDefault(identity.machine(), "machine " + identity.machine());
      throw new BadFileException("an ELF file for " + machine + ", not an AMDGPU code object");
    }
    int version = identity.abiVersion();
    if (identity.osAbi() == CodeObject.OS_HSA && (version < VERSION_3 || version > VERSION_6)) {
      throw new BadFileException(
          "a code object of version " + (version + 2) + ". Tenon reads 3 to 6");
    }
    int machine = identity.flags() & 0xFF;
    return Stream.of(Chip.values())
        .filter(chip -> chip.machine() == machine)
        .findFirst()
        .orElseThrow(() -> foreign(machine));
  }

  private BadFileException foreign(int machine) {
    String name =
        notes().stream()
            .flatMap(note -> Metadata.chipName(note).stream())
            .findFirst()
            .orElse("machine 0x" + Integer.toHexString(machine));
    return new BadFileException(
        "a code object for another chip (" + name + "). Tenon knows " + List.of(Chip.values()));
  }

  /** Version 3 has a bit for "on". Later ones have two for "any", "off" or "on": 1, 2 or 3. */
  private boolean mayReplay() {
    return chip.has(Feature.XNACK) && (elf.identity().flags() & 0x100) != 0;
  }

  /** The same for SRAM ECC, whose bit moved when it became two. */
  private boolean mayHaveEcc() {
    int bit = elf.identity().abiVersion() <= VERSION_3 ? 0x200 : 0x400;
    return chip.has(Feature.SRAM_ECC) && (elf.identity().flags() & bit) != 0;
  }

  private void addKernel(Definition symbol, Map<Definition, Routine> routines) {
    Part section = elf.sections().get(symbol.section());
    Descriptor descriptor =
        Descriptor.read(ElfReader.copy(section, symbol.offset(), Descriptor.BYTES, symbol.name()));
    String name =
        symbol.name().substring(0, symbol.name().length() - Metadata.DESCRIPTOR_SUFFIX.length());
    Definition entry =
        elf.isLinked()
            ? at(name, section.address() + symbol.offset() + descriptor.entryOffset())
            : definitions.stream().filter(it -> it.name().equals(name)).findFirst().orElse(null);
    if (entry == null || !elf.sections().get(entry.section()).isExecutable()) {
      throw new BadFileException("damaged: the descriptor " + symbol.name() + " points to no code");
    }
    routines.put(entry, routine(entry, descriptor, metadata.remove(symbol.name())));
  }

  /** The kernel's own symbol if it is at the address, or else one made up for that place. */
  private @Nullable Definition at(String name, long address) {
    for (int i = 0; i < elf.sections().size(); i++) {
      Part section = elf.sections().get(i);
      long offset = address - section.address();
      if (section.isExecutable() && offset >= 0 && offset < section.size()) {
        return definitions.stream()
            .filter(it -> it.name().equals(name) && it.offset() == offset)
            .findFirst()
            .orElse(new Definition(name, true, i, offset, 0));
      }
    }
    return null;
  }

  /** A section of code with no symbols for it is one function. */
  private void addFunctions(int section, Map<Definition, Routine> routines) {
    for (Definition symbol : definitions) {
      if (symbol.function() && symbol.section() == section && !routines.containsKey(symbol)) {
        routines.put(symbol, routine(symbol, null, null));
      }
    }
    if (routines.keySet().stream().noneMatch(symbol -> symbol.section() == section)) {
      Definition whole = new Definition(".text", true, section, 0, 0);
      routines.put(whole, routine(whole, null, null));
    }
  }

  /** Code whose symbol has no size goes on to the next function or kernel. */
  private Routine routine(
      Definition symbol, @Nullable Descriptor descriptor, @Nullable Metadata about) {
    Part section = elf.sections().get(symbol.section());
    long size = symbol.size();
    if (size == 0) {
      size =
          definitions.stream()
                  .filter(
                      it ->
                          it.section() == symbol.section()
                              && it.offset() > symbol.offset()
                              && startsRoutine(it))
                  .mapToLong(Definition::offset)
                  .min()
                  .orElse(section.size())
              - symbol.offset();
    }
    byte[] code = ElfReader.copy(section, symbol.offset(), size, "the code of " + symbol.name());
    return new Routine(symbol.name(), section.address() + symbol.offset(), code, descriptor, about);
  }

  private boolean startsRoutine(Definition symbol) {
    return symbol.function()
        || definitions.stream()
            .anyMatch(it -> it.name().equals(symbol.name() + Metadata.DESCRIPTOR_SUFFIX));
  }
}
