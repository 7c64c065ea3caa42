package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.Decoded;
import dev.tenon.target.gcnisa.binary.Decoder;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Resources;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import dev.tenon.target.gcnisa.object.Descriptor;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Turns the bytes of a kernel or function into final machine IR, with blocks and a linear CFG. */
final class Disassembly {
  private final CodeObject object;
  private final Routine routine;
  private final TreeMap<Integer, Decoded> decoded = new TreeMap<>();
  private final TreeMap<Integer, Instruction> code = new TreeMap<>();

  Disassembly(CodeObject object, Routine routine) {
    this.object = object;
    this.routine = routine;
  }

  /** Reports what could not be decoded, and gives the rest to check. */
  Subject subject(Consumer<Finding> listener) {
    decode();
    Descriptor descriptor = routine.descriptor();
    Chip chip = object.chip();
    int vgprs = descriptor == null ? Chip.VGPRS : Math.min(Chip.VGPRS, descriptor.vgprs(chip));
    int sgprs = descriptor == null ? Chip.SGPRS : Math.min(Chip.SGPRS, descriptor.sgprs());
    int accumulators = descriptor == null ? Chip.VGPRS : descriptor.allVgprs(chip) - vgprs;
    Kernel kernel =
        new Kernel(routine.name(), chip)
            .stage(Stage.FINAL)
            .resources(Resources.NONE.withRegisters(vgprs, sgprs, true, 0));
    link(kernel);

    IdentityHashMap<Instruction, Integer> offsets = new IdentityHashMap<>();
    code.forEach((offset, instruction) -> offsets.put(instruction, offset));
    Subject subject =
        new Subject(
            kernel,
            new Origin(object.xnack(), descriptor == null, accumulators, offsets),
            listener);
    code.forEach((offset, instruction) -> report(subject, offset, instruction));
    return subject;
  }

  private void decode() {
    byte[] bytes = routine.code();
    int end = 0; // Of the last instruction that is no padding.
    boolean stopped = false;
    for (int offset = 0; offset < bytes.length; ) {
      Decoded next = Decoder.decode(bytes, offset, object.chip());
      // What was not decoded has a stand-in, which does nothing.
      Instruction instruction =
          next instanceof Decoded.Known known
              ? known.instruction()
              : new Instruction(Pseudo.P_USE, List.of(), List.of());
      decoded.put(offset, next);
      code.put(offset, instruction);
      boolean zeros =
          Arrays.equals(
              bytes, offset, offset + next.bytes(), new byte[next.bytes()], 0, next.bytes());
      offset += next.bytes();
      if (!stopped || !(zeros || instruction.opcode() == Sopp.S_NOP)) {
        end = offset;
        stopped = instruction.opcode().has(Trait.ENDS);
      }
    }
    code.tailMap(end).clear();
  }

  private void link(Kernel kernel) {
    TreeMap<Integer, Block> blocks = new TreeMap<>();
    blocks.put(0, new Block());
    code.forEach(
        (offset, instruction) -> {
          boolean branches = instruction.opcode().has(Trait.BRANCH);
          int target = offset + 4 + 4 * instruction.get(Modifier.IMM);
          if (branches && code.containsKey(target)) {
            instruction.target(blocks.computeIfAbsent(target, _ -> new Block()));
          }
          if ((branches || instruction.opcode().has(Trait.ENDS)) && code.containsKey(offset + 4)) {
            blocks.putIfAbsent(offset + 4, new Block());
          }
        });
    code.forEach((offset, instruction) -> blocks.floorEntry(offset).getValue().add(instruction));
    blocks.values().forEach(kernel::add);
    for (Block block : kernel.blocks()) {
      Instruction last = block.instructions().isEmpty() ? null : block.instructions().getLast();
      Block target = last == null ? null : last.target();
      boolean goesOn =
          last != null && !last.opcode().has(Trait.ENDS) && block != kernel.blocks().getLast();
      Block next = goesOn ? kernel.blocks().get(block.index() + 1) : null;
      if (next != null) {
        block.link(Cfg.LINEAR, next);
      }
      if (target != null && target != next) {
        block.link(Cfg.LINEAR, target);
      }
    }
    kernel.renumber();
  }

  private void report(Subject subject, int offset, Instruction instruction) {
    switch (Objects.requireNonNull(decoded.get(offset))) {
      case Decoded.Invalid(String reason, int bytes) ->
          undecoded(subject, Rule.INVALID_INSTRUCTION, reason, offset, bytes, instruction);
      case Decoded.Unknown(String what, int bytes) ->
          undecoded(
              subject,
              Rule.UNKNOWN_INSTRUCTION,
              "Tenon does not know this, and has not checked it: " + what,
              offset,
              bytes,
              instruction);
      case Decoded.Known _ -> {
        if (instruction.opcode().has(Trait.BRANCH) && instruction.target() == null) {
          subject.markOpaque(instruction);
          subject.report(
              Rule.BRANCH_TARGET,
              instruction,
              "no instruction of this code starts at "
                  + (offset + 4 + 4 * instruction.get(Modifier.IMM)));
        }
      }
    }
  }

  private void undecoded(
      Subject subject, Rule rule, String message, int offset, int bytes, Instruction standIn) {
    subject.markOpaque(standIn);
    String text = HexFormat.ofDelimiter(" ").formatHex(routine.code(), offset, offset + bytes);
    Finding.Site site =
        new Finding.Site(subject.blockOf(standIn), subject.indexOf(standIn), offset, text, null);
    subject.report(new Finding(rule, routine.name(), message, site, null));
  }
}
