package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnemulator.wave.Loads.Path;
import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.Decoded;
import dev.tenon.target.gcnisa.binary.Decoder;
import dev.tenon.target.gcnisa.binary.LlvmText;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import dev.tenon.target.gcnisa.object.Descriptor;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A loaded code object, whose instructions are decoded when a wave first comes to them. */
public final class Program {
  /** An instruction, the registers that it uses, and its way to memory if it has one. */
  private record Entry(
      Step step, int bytes, int[] reads, int[] writes, @Nullable Path path, String place) {}

  private final CodeObject object;
  private final Chip chip;
  private final Descriptor descriptor;
  private final long base;
  private final Map<Long, Entry> entries = new HashMap<>();
  private final long[][] buffers = new long[4][Chip.LANES];

  /** For the kernel that has this descriptor, in an object that is loaded at {@code base}. */
  public Program(CodeObject object, Descriptor descriptor, long base) {
    this.object = object;
    this.descriptor = descriptor;
    this.base = base;
    chip = object.chip();
  }

  /**
   * Runs a wave until it ends, comes to a barrier or has had its turn.
   *
   * @param turn how many instructions that is
   * @param limit how many it may execute in all
   */
  public void run(Wave wave, int turn, long limit) {
    for (int left = turn; left > 0 && wave.state == Wave.State.RUNNING; left--) {
      long pc = wave.pc;
      try {
        if (wave.executed == limit) {
          throw new Fault(
              Kind.RUNAWAY, "a wave has executed " + limit + " instructions, which is the --limit");
        }
        execute(entries.computeIfAbsent(pc, this::prepare), wave);
      } catch (Fault fault) {
        throw fault.at("at " + describe(pc));
      }
    }
  }

  private static void execute(Entry entry, Wave wave) {
    wave.loads.checkReads(entry.reads);
    wave.loads.checkWrites(entry.writes, entry.path);
    wave.pc += entry.bytes;
    wave.executed++;
    entry.step.run(wave);
    if (entry.path != null) {
      wave.loads.issue(entry.path, entry.writes, entry.place);
    }
  }

  private Entry prepare(long pc) {
    Routine routine = routine(pc);
    if (routine == null) {
      throw new Fault(Kind.OUT_OF_BOUNDS, "the wave has gone outside the code");
    }
    return switch (decode(routine, pc)) {
      case Decoded.Unknown(String what, _) -> throw new Fault(Kind.UNSUPPORTED, what);
      case Decoded.Invalid(String reason, _) -> throw new Fault(Kind.ILLEGAL, reason);
      case Decoded.Known(Instruction instruction, int bytes) -> {
        Format format = instruction.format();
        List<Operand> operands = new ArrayList<>(instruction.operands());
        operands.forEach(this::requireDeclared);
        instruction.results().forEach(this::requireDeclared);
        if (format.isVector()) {
          operands.add(Operand.EXEC);
        }
        Path path =
            format.isVmem()
                ? Path.VECTOR
                : format == Format.DS ? Path.SHARED : format == Format.SMEM ? Path.SCALAR : null;
        yield new Entry(
            step(instruction),
            bytes,
            registers(operands),
            registers(instruction.results()),
            path,
            place(routine, pc));
      }
    };
  }

  private Step step(Instruction instruction) {
    Step exchange = Exchanges.of(instruction);
    if (exchange != null) {
      return exchange;
    }
    if (!instruction.format().isVector()) {
      return ScalarSteps.of(instruction, chip, base);
    }
    if (instruction.format().isValu()) {
      return instruction.opcode().has(Trait.PACKED)
          ? new PackedStep(instruction, buffers)
          : new VectorStep(instruction, chip, buffers);
    }
    boolean controlsCache = instruction.operands().isEmpty();
    return controlsCache ? _ -> {} : new MemoryStep(instruction, chip, object.ecc());
  }

  /** The registers beyond a wave's own are another's. */
  private void requireDeclared(Operand operand) {
    if (!operand.hasRegister()) {
      return;
    }
    Register first = operand.register();
    if (first.isAccumulator()) {
      requireWithin(operand, descriptor.allVgprs(chip) - descriptor.vgprs(chip), "accumulators");
    } else if (first.isVector()) {
      requireWithin(operand, descriptor.vgprs(chip), "VGPRs");
    } else if (first.isNumberedSgpr()) {
      requireWithin(operand, Math.min(Chip.SGPRS, descriptor.sgprs()), "SGPRs");
    }
  }

  private static void requireWithin(Operand operand, int count, String file) {
    if (operand.register().index() + operand.dwords() > Math.min(count, Chip.VGPRS)) {
      throw new Fault(
          Kind.ILLEGAL,
          "%s is beyond the %d %s that the kernel declares".formatted(operand, count, file));
    }
  }

  /** The numbers of all the registers of some operands. */
  static int[] registers(List<Operand> operands) {
    return operands.stream()
        .filter(Operand::hasRegister)
        .flatMapToInt(
            operand ->
                IntStream.range(0, operand.dwords()).map(i -> operand.register().number() + i))
        .toArray();
  }

  private String describe(long pc) {
    Routine routine = routine(pc);
    if (routine == null) {
      return "0x" + Long.toHexString(pc);
    }
    return decode(routine, pc) instanceof Decoded.Known(Instruction instruction, _)
        ? place(routine, pc) + ": " + LlvmText.of(instruction, chip)
        : place(routine, pc);
  }

  private Decoded decode(Routine routine, long pc) {
    return Decoder.decode(routine.code(), (int) (pc - routine.address()), chip);
  }

  private static String place(Routine routine, long pc) {
    return routine.name() + "+0x" + Long.toHexString(pc - routine.address());
  }

  private @Nullable Routine routine(long pc) {
    return object.routines().stream()
        .filter(
            routine -> pc >= routine.address() && pc < routine.address() + routine.code().length)
        .findFirst()
        .orElse(null);
  }
}
