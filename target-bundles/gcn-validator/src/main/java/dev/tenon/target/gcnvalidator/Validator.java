package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.op.Format;
import java.util.List;
import java.util.function.Consumer;

/** The ways in. Each goes on after a finding, and changes nothing. */
public final class Validator {
  private Validator() {}

  /** Everything that is wrong with a kernel, by the rules of its {@link Stage}. */
  public static List<Finding> check(Kernel kernel) {
    Report report = new Report();
    check(kernel, report);
    return report.findings();
  }

  /** Applies the rules of the kernel's {@link Stage}. */
  public static void check(Kernel kernel, Consumer<Finding> listener) {
    check(new Subject(kernel, Origin.ofMachineIr(kernel), listener));
  }

  /** Applies the rules that bytes can show, to each kernel and function. */
  public static void check(CodeObject object, Consumer<Finding> listener) {
    for (CodeObject.Routine routine : object.routines()) {
      Subject subject = new Disassembly(object, routine).subject(listener);
      new DescriptorChecks(subject, routine).run();
      check(subject);
    }
  }

  private static void check(Subject subject) {
    new ControlFlowChecks(subject).run();
    for (Block block : subject.blocks()) {
      for (Instruction instruction : block.instructions()) {
        check(subject, block, instruction);
      }
    }
    if (subject.reached(Stage.ALLOCATED)) {
      new RegisterChecks(subject).run();
    }
    if (subject.reached(Stage.LOWERED)) {
      new LoweredChecks(subject).run();
    } else {
      SsaChecks ssa = new SsaChecks(subject);
      Liveness liveness = ssa.run();
      if (subject.reached(Stage.ALLOCATED)) {
        new OverlapChecks(subject, ssa.definitions(), liveness).run();
      }
    }
    if (subject.reached(Stage.FINAL)) {
      new WaitChecks(subject).run();
      new HazardChecks(subject).run();
    }
  }

  static void check(Subject subject, Block block, Instruction instruction) {
    if (subject.isOpaque(instruction) || !new ShapeChecks(subject, instruction).run()) {
      subject.markOpaque(instruction);
    } else if (instruction.format() == Format.PSEUDO) {
      new PseudoChecks(subject, block, instruction).run();
    } else {
      new ModifierChecks(subject, instruction).run();
      if (instruction.format().isMemory()) {
        new MemoryChecks(subject, instruction).run();
      } else {
        new AluChecks(subject, instruction).run();
      }
    }
  }
}
