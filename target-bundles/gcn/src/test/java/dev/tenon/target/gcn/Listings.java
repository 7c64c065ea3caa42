package dev.tenon.target.gcn;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Sopp;
import dev.tenon.target.gcnisa.text.MirText;
import dev.tenon.target.gcnisa.timing.Wait;
import dev.tenon.target.gcnvalidator.Report;
import dev.tenon.target.gcnvalidator.Validator;

/** Machine IR as text, on its way into a pass and out of it. */
final class Listings {
  private Listings() {}

  /** Blocks that must be valid at a stage, with enough registers declared. */
  static Kernel parse(Chip chip, Stage stage, String blocks) {
    return valid(
        MirText.parse(
            "kernel k %s %s vgprs(16) sgprs(32) vcc lds(64)\n%s".formatted(chip, stage, blocks)));
  }

  static Kernel valid(Kernel kernel) {
    Report report = new Report();
    Validator.check(kernel, report);
    assertEquals(0, report.errors(), () -> report.text() + MirText.print(kernel));
    return kernel;
  }

  /** The instructions of a valid kernel, with the labels of all blocks but the first. */
  static String lines(Kernel kernel) {
    StringBuilder text = new StringBuilder();
    for (Block block : valid(kernel).blocks()) {
      text.append(block.index() == 0 ? "" : block + ":\n");
      for (Instruction at : block.instructions()) {
        boolean waits = at.opcode() == Sopp.S_WAITCNT;
        text.append(waits ? Wait.decode(at.get(Modifier.IMM), kernel.chip()) : at).append('\n');
      }
    }
    return text.toString();
  }
}
