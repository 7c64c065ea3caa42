package dev.tenon.target.gcnisa.text;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Quoted;
import dev.tenon.target.gcnisa.mir.Resources;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Prints and parses kernels. Parsing checks only the syntax, so that invalid code can be written
 * down for the validator.
 *
 * <pre>
 * kernel twice gfx900 ssa
 * b0: top_level
 *   %0:v1@v0 = p_start
 *   %1:v1 = v_mul_f32 2.0, %0:v1 "Kernels.java:7"
 *   s_endpgm
 * </pre>
 */
public final class MirText {
  private MirText() {}

  public static String print(Kernel kernel) {
    StringBuilder text = new StringBuilder("kernel ");
    text.append(Quoted.unlessPlain(kernel.name()))
        .append(' ')
        .append(kernel.chip())
        .append(' ')
        .append(kernel.stage());
    Resources resources = kernel.resources();
    count(text, "vgprs", resources.vgprs());
    count(text, "sgprs", resources.sgprs());
    text.append(resources.vcc() ? " vcc" : "");
    count(text, "lds", resources.ldsBytes());
    count(text, "scratch", resources.scratchBytes());
    count(text, "waves", resources.waves());
    text.append('\n');
    kernel.blocks().forEach(block -> print(block, text));
    return text.toString();
  }

  /**
   * The kernels of a text.
   *
   * @param chip overrides that of each kernel, and may then be left out there
   * @throws MirSyntaxException at the first fault
   */
  public static List<Kernel> parse(String text, @Nullable Chip chip) {
    return new KernelParser(chip).parse(text);
  }

  /** The first kernel of a text. */
  public static Kernel parse(String text) {
    return parse(text, null).getFirst();
  }

  private static void print(Block block, StringBuilder text) {
    text.append(block).append(':').append(block.isTopLevel() ? " top_level" : "");
    count(text, "depth", block.loopDepth());
    for (Cfg cfg : Cfg.values()) {
      if (!block.predecessors(cfg).isEmpty()) {
        list(text, cfg + "_preds", block.predecessors(cfg));
      }
      if (!block.successors(cfg).isEmpty()) {
        list(text, cfg + "_succs", block.successors(cfg));
      }
    }
    BitSet liveIn = block.liveIn();
    if (liveIn != null) {
      list(text, "live_in", liveIn.stream().mapToObj(id -> "%" + id).toList());
    }
    text.append('\n');
    for (Instruction instruction : block.instructions()) {
      String source = instruction.source();
      text.append("  ")
          .append(instruction)
          .append(source == null ? "" : " " + Quoted.of(source))
          .append('\n');
    }
  }

  private static void count(StringBuilder text, String name, int value) {
    if (value != 0) {
      list(text, name, List.of(value));
    }
  }

  private static void list(StringBuilder text, String name, List<?> values) {
    text.append(
        values.stream()
            .map(Object::toString)
            .collect(Collectors.joining(", ", " " + name + "(", ")")));
  }
}
