package dev.tenon.target.gcnisa.text;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Resources;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Opcodes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text form, a line at a time. */
final class KernelParser {
  private static final Pattern LABEL = Pattern.compile("b\\d{1,9}");

  private final @Nullable Chip chosen;
  private final List<Kernel> kernels = new ArrayList<>();

  // These three are about the current kernel.
  private final Map<String, Block> blocks = new HashMap<>();

  /** For each block that is named and not yet seen, the error if it never is. */
  private final Map<String, MirSyntaxException> awaited = new LinkedHashMap<>();

  private OperandParser operands = new OperandParser();

  KernelParser(@Nullable Chip chosen) {
    this.chosen = chosen;
  }

  List<Kernel> parse(String text) {
    int number = 0;
    for (String line : text.replaceFirst("^\\uFEFF", "").lines().toList()) {
      Words words = new Words(line, ++number);
      String first = words.peek();
      if (words.accept("kernel")) {
        finish();
        kernels.add(header(words));
      } else if (first.isEmpty()) {
        continue;
      } else if (kernels.isEmpty()) {
        throw words.error("this is not machine IR, which starts like: kernel NAME gfx900 ssa");
      } else if (first.endsWith(":")) {
        label(words);
      } else if (kernels.getLast().blocks().isEmpty()) {
        throw words.error("expected a block's label, such as b0:");
      } else {
        kernels.getLast().blocks().getLast().add(instruction(words));
      }
      words.expect("");
    }
    if (kernels.isEmpty()) {
      throw new MirSyntaxException(1, 1, "there is no kernel in this text");
    }
    finish();
    return kernels;
  }

  private void finish() {
    if (!awaited.isEmpty()) {
      throw awaited.values().iterator().next();
    }
    if (!kernels.isEmpty()) {
      operands.declareIn(kernels.getLast());
    }
    operands = new OperandParser();
    blocks.clear();
  }

  private Kernel header(Words words) {
    String name = words.name();
    Chip stated = words.lookUp(Chip.values(), words.peek()).orElse(null);
    Chip chip = chosen == null ? stated : chosen;
    if (chip == null) {
      throw words.error("expected one of " + List.of(Chip.values()));
    }
    if (stated != null) {
      words.next("a chip");
    }
    Stage stage =
        words
            .lookUp(Stage.values(), words.next("a stage"))
            .orElseThrow(() -> words.error("expected one of " + List.of(Stage.values())));
    int vgprs = count(words, "vgprs");
    int sgprs = count(words, "sgprs");
    boolean vcc = words.accept("vcc");
    Resources resources =
        new Resources(
            vgprs, sgprs, vcc, count(words, "lds"), count(words, "scratch"), count(words, "waves"));
    return new Kernel(name, chip).stage(stage).resources(resources);
  }

  private static int count(Words words, String name) {
    int count = words.accept(name) ? words.argument(words::integer) : 0;
    if (count < 0) {
      throw words.error(name + " cannot be negative");
    }
    return count;
  }

  private void label(Words words) {
    String word = words.next("a label");
    String name = word.substring(0, word.length() - 1);
    Block block = block(name, words);
    if (awaited.remove(name) == null) {
      throw words.error(name + " is defined twice");
    }
    kernels.getLast().blocks().add(block);
    block.topLevel(words.accept("top_level")).loopDepth(count(words, "depth"));
    while (!words.peek().isEmpty()) {
      String attribute = words.next("an attribute");
      switch (attribute) {
        case "logical_preds" -> block.predecessors(Cfg.LOGICAL).addAll(blocks(words));
        case "logical_succs" -> block.successors(Cfg.LOGICAL).addAll(blocks(words));
        case "linear_preds" -> block.predecessors(Cfg.LINEAR).addAll(blocks(words));
        case "linear_succs" -> block.successors(Cfg.LINEAR).addAll(blocks(words));
        case "logical" -> blocks(words).forEach(successor -> block.link(Cfg.LOGICAL, successor));
        case "linear" -> blocks(words).forEach(successor -> block.link(Cfg.LINEAR, successor));
        case "live_in" -> {
          BitSet ids = new BitSet();
          words.list(id -> OperandParser.id(id, words)).forEach(ids::set);
          block.liveIn(ids);
        }
        default ->
            throw words.error("a block has no attribute " + Words.shown(attribute) + " here");
      }
    }
  }

  private List<Block> blocks(Words words) {
    return words.list(name -> block(name, words));
  }

  private Block block(String name, Words words) {
    if (!LABEL.matcher(name).matches()) {
      throw words.error("expected a block such as b1, not " + Words.shown(name));
    }
    if (!blocks.containsKey(name)) {
      awaited.put(name, words.error("there is no block " + name));
    }
    return blocks.computeIfAbsent(name, _ -> new Block().index(words.integer(name.substring(1))));
  }

  private Instruction instruction(Words words) {
    List<Operand> results = new ArrayList<>();
    if (!isMnemonic(words.peek())) {
      results = operandList(words);
      words.expect("=");
    }
    String word = words.next("an opcode");
    int dot = word.indexOf('.');
    String mnemonic = dot < 0 ? word : word.substring(0, dot);
    Opcode opcode =
        Opcodes.named(mnemonic)
            .orElseThrow(() -> words.error("Tenon knows no opcode " + Words.shown(mnemonic)));
    Form form =
        dot < 0
            ? Form.NATIVE
            : words
                .lookUp(Form.values(), word.substring(dot + 1).toUpperCase(Locale.ROOT))
                .orElseThrow(() -> words.error("the forms are .vop3, .sdwa and .dpp"));
    boolean none = words.atAttribute() || List.of("", "\"", "&", "->").contains(words.peek());
    Instruction instruction =
        new Instruction(opcode, results, none ? List.of() : operandList(words)).form(form);
    while (words.atAttribute()) {
      modifier(instruction, words);
    }
    if (words.accept("&")) {
      instruction.symbol(words.name());
    }
    if (words.accept("->")) {
      instruction.target(block(words.next("a block"), words));
    }
    return words.peek().equals("\"") ? instruction.source(words.name()) : instruction;
  }

  private static boolean isMnemonic(String word) {
    return word.matches("[a-z]+_.*") && Register.special(word).isEmpty() && !word.contains(":");
  }

  private List<Operand> operandList(Words words) {
    List<Operand> list = new ArrayList<>();
    do {
      list.add(operands.next(words));
    } while (words.accept(","));
    return list;
  }

  private static void modifier(Instruction instruction, Words words) {
    String name = words.next("a modifier");
    Modifier modifier =
        words
            .lookUp(Modifier.values(), name)
            .orElseThrow(() -> words.error("there is no modifier " + Words.shown(name)));
    instruction.set(
        modifier,
        words.argument(
            word ->
                words
                    .lookUp(Selection.values(), word)
                    .map(Selection::ordinal)
                    .orElseGet(() -> words.integer(word))));
  }
}
