package dev.tenon.itests.gcn;

import static java.util.stream.Collectors.joining;

import dev.tenon.itests.gcn.Listing.Line;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.binary.Decoded;
import dev.tenon.target.gcnisa.binary.Decoder;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Writes a listing in LLVM's machine IR, so that its passes can be run on finished code. Opcodes
 * and operands come from LLVM's assembler. Tenon's tables only tell which are results and which are
 * implied, and LLVM's verifier checks that.
 */
final class LlvmMir {
  private static final Pattern REGISTER =
      Pattern.compile(
          "\\b(?:([sva])(?:(\\d+)\\b|\\[(\\d+):(\\d+)])|(?:vcc|exec|flat_scratch)(?:_lo|_hi)?\\b|m0\\b)");

  private final Chip chip;

  /** MIR's names of the assembler's operands, such as {@code $vgpr0} for {@code Reg:487}. */
  private final Map<String, String> registers = new HashMap<>(Map.of("Reg:0", "$noreg"));

  private final StringBuilder text = new StringBuilder();

  private LlvmMir(Chip chip) {
    this.chip = chip;
  }

  static String of(Listing listing) {
    LlvmMir mir = new LlvmMir(listing.chip());
    mir.learnRegisters(listing);
    mir.text.append("--- |\n");
    listing
        .kernels()
        .keySet()
        .forEach(
            name -> mir.text.append("  define amdgpu_kernel void @" + name + "() { ret void }\n"));
    listing.kernels().forEach(mir::function);
    return mir.text.append("...\n").toString();
  }

  /** The assembler only gives numbers, so it is shown each register as an instruction's result. */
  private void learnRegisters(Listing listing) {
    Map<String, String> names = new HashMap<>(Map.of("s_mov_b64 vcc, 0", "vcc"));
    for (List<Line> lines : listing.kernels().values()) {
      for (Line line : lines) {
        for (Matcher found = REGISTER.matcher(line.text()); found.find(); ) {
          names.put(probe(found), name(found));
        }
      }
    }
    List<String> probes = List.copyOf(names.keySet());
    List<Line> answers = Listing.assemble(chip, probes);
    for (int i = 0; i < probes.size(); i++) {
      registers.put(answers.get(i).operands().getFirst(), "$" + names.get(probes.get(i)));
    }
  }

  private static String probe(MatchResult register) {
    String name = register.group();
    if (register.group(1) == null) {
      return (name.matches("m0|.*_lo|.*_hi") ? "s_mov_b32 " : "s_mov_b64 ") + name + ", 0";
    }
    long count = indexes(register).count();
    String rest = "_load_dword" + (count == 1 ? " " : "x" + count + " ") + name;
    return name.startsWith("s") ? "s" + rest + ", s[0:1], 0" : "flat" + rest + ", v[0:1]";
  }

  private static String name(MatchResult register) {
    return register.group(1) == null
        ? register.group().replace("flat_scratch", "flat_scr")
        : indexes(register)
            .mapToObj(index -> register.group(1) + "gpr" + index)
            .collect(joining("_"));
  }

  private static IntStream indexes(MatchResult register) {
    return register.group(2) != null
        ? IntStream.of(Integer.parseInt(register.group(2)))
        : IntStream.rangeClosed(
            Integer.parseInt(register.group(3)), Integer.parseInt(register.group(4)));
  }

  private void function(String name, List<Line> lines) {
    List<Instruction> code = new ArrayList<>(lines.stream().map(this::decode).toList());
    while (!code.getLast().opcode().has(Trait.ENDS)) {
      code.removeLast();
    }
    int[] offsets = new int[code.size() + 1];
    TreeSet<Integer> blocks = new TreeSet<>(List.of(0));
    for (int i = 0; i < code.size(); i++) {
      offsets[i + 1] = offsets[i] + lines.get(i).bytes().length;
      if (code.get(i).opcode().has(Trait.BRANCH)) {
        blocks.add(target(code.get(i), offsets[i + 1]));
      }
      if (code.get(i).opcode().has(Trait.BRANCH) || code.get(i).opcode().has(Trait.ENDS)) {
        blocks.add(offsets[i + 1]);
      }
    }
    text.append(
        "...\n---\nname: " + name + "\nmachineFunctionInfo: { isEntryFunction: true }\nbody: |\n");
    for (int i = 0; i < code.size(); i++) {
      if (blocks.contains(offsets[i])) {
        text.append("  bb." + blocks.headSet(offsets[i]).size() + ":\n");
      }
      Instruction instruction = code.get(i);
      List<String> operands =
          instruction.opcode().has(Trait.BRANCH)
              ? new ArrayList<>(
                  List.of("%bb." + blocks.headSet(target(instruction, offsets[i + 1])).size()))
              : explicit(lines.get(i), instruction);
      operands.addAll(implicit(instruction));
      text.append(
          "    "
              + pseudo(lines.get(i), instruction)
              + " "
              + String.join(", ", operands)
              + memory(instruction.opcode())
              + "\n");
    }
  }

  private Instruction decode(Line line) {
    return ((Decoded.Known) Decoder.decode(line.bytes(), 0, chip)).instruction();
  }

  private static int target(Instruction branch, int next) {
    return next + 4 * (short) branch.get(Modifier.IMM);
  }

  /** Passes work on the opcodes that all chips share, whose names lack the encoding's suffix. */
  private String pseudo(Line line, Instruction instruction) {
    String name = line.opcode().replaceFirst("(_VE)?_(vi|gfx9|gfx90a|gfx940)$", "");
    String mnemonic = instruction.opcode().mnemonic().toUpperCase(Locale.ROOT);
    if (mnemonic.contains("_CO_")) {
      String shared =
          instruction.opcode().operands().size() > 2 ? mnemonic.replace("_CO_", "_") : mnemonic;
      return shared + name.substring(name.lastIndexOf('_'));
    }
    if ((instruction.format() == Format.VOP3 && !mnemonic.contains("LANE"))
        || mnemonic.matches("V_ACCVGPR_(READ|WRITE).*")) {
      boolean renewed = mnemonic.matches("V_(MAD|FMA|DIV_FIXUP)_[FIU]16");
      return mnemonic.replace("_LEGACY", "") + (renewed ? "_gfx9" : "") + "_e64";
    }
    boolean needsNoM0 = instruction.format() == Format.DS && !chip.has(Feature.LDS_LIMIT_IN_M0);
    return needsNoM0 && !mnemonic.matches(".*(PERMUTE|SWIZZLE|D16|ADD.*F64).*")
        ? name + "_gfx9"
        : name;
  }

  private List<String> explicit(Line line, Instruction instruction) {
    List<String> operands = new ArrayList<>();
    for (String operand : line.operands()) {
      operands.add(
          operand.startsWith("Imm:") ? operand.substring("Imm:".length()) : registers.get(operand));
    }
    if (instruction.form() == Form.SDWA) {
      hideConstant(operands, instruction);
    }
    if (instruction.format() == Format.SOPK && !line.text().contains("_u32")) {
      operands.add("" + (short) Integer.parseInt(operands.removeLast()));
    }
    if (instruction.format() == Format.BUFFER && !instruction.operands().isEmpty()) {
      operands.add("0"); // Whether it is swizzled, which only the optimizer asks.
    }
    int results = 0;
    for (int i = 0; i < instruction.results().size(); i++) {
      if (!instruction.result(i).isAbsent()
          && !isImplied(instruction.opcode().results().get(i), instruction)) {
        operands.set(results, "def " + operands.get(results));
        results++;
      }
    }
    return operands;
  }

  /**
   * LLVM's assembler takes an inline constant in SDWA, but its compiler makes none, and so its
   * verifier allows none. The other source stands in, which changes no wait and no hazard.
   */
  private static void hideConstant(List<String> operands, Instruction instruction) {
    // After the result, each source follows its modifiers.
    for (int source = 0; source < instruction.opcode().sources(); source++) {
      if (instruction.operand(source).isConstant()) {
        operands.set(2 + 2 * source, operands.get(4 - 2 * source));
      }
    }
  }

  private List<String> implicit(Instruction instruction) {
    List<String> operands = new ArrayList<>();
    for (Slot slot : instruction.opcode().results()) {
      if (isImplied(slot, instruction)) {
        operands.add("implicit-def " + implied(slot));
      }
    }
    for (Slot slot : instruction.opcode().operands()) {
      if (isImplied(slot, instruction)) {
        operands.add("implicit " + implied(slot));
      }
    }
    Format format = instruction.format();
    if (format.isVector()) {
      operands.add("implicit $exec");
    }
    if (format.isValu()) {
      operands.add("implicit $mode");
    }
    if (format == Format.FLAT || format == Format.SCRATCH) {
      operands.add("implicit $flat_scr");
    }
    if (format == Format.DS
        && chip.has(Feature.LDS_LIMIT_IN_M0)
        && !instruction.opcode().has(Trait.CROSS_LANE)) {
      operands.add("implicit $m0");
    }
    return operands;
  }

  private static boolean isImplied(Slot slot, Instruction instruction) {
    boolean namesMask =
        instruction.isVop3()
            || (instruction.form() == Form.SDWA && instruction.format() == Format.VOPC);
    return slot.role().isFixed() || (slot.role() == Role.MASK && !namesMask);
  }

  private static String implied(Slot slot) {
    return slot.role() == Role.MASK ? "$vcc" : "$" + slot.role().name().toLowerCase(Locale.ROOT);
  }

  /** Untold, LLVM would think that a flat access may reach shared memory. None here does. */
  private static String memory(Opcode opcode) {
    if (opcode.format() != Format.FLAT) {
      return "";
    }
    return " :: ("
        + (opcode.has(Trait.LOAD) ? "load" : opcode.has(Trait.STORE) ? "store" : "load store")
        + " (s32), addrspace 1)";
  }
}
