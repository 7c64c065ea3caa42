package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.binary.LlvmText;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnvalidator.Finding.Site;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The kernel that is being checked, and where its findings go. */
final class Subject {
  private record Position(int block, int index) {}

  private final Kernel kernel;
  private final Origin origin;
  private final Consumer<Finding> listener;
  private final IdentityHashMap<Block, Integer> blockPositions = new IdentityHashMap<>();
  private final IdentityHashMap<Instruction, Position> positions = new IdentityHashMap<>();
  private final Set<Instruction> opaque = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Finding> reported = new HashSet<>();
  private final Map<Cfg, Graph> graphs = new EnumMap<>(Cfg.class);

  Subject(Kernel kernel, Origin origin, Consumer<Finding> listener) {
    this.kernel = kernel;
    this.origin = origin;
    this.listener = listener;
    for (int b = 0; b < blocks().size(); b++) {
      blockPositions.put(blocks().get(b), b);
      List<Instruction> code = blocks().get(b).instructions();
      for (int i = 0; i < code.size(); i++) {
        positions.put(code.get(i), new Position(b, i));
      }
    }
  }

  Kernel kernel() {
    return kernel;
  }

  Origin origin() {
    return origin;
  }

  Chip chip() {
    return kernel.chip();
  }

  List<Block> blocks() {
    return kernel.blocks();
  }

  List<Instruction> code(int block) {
    return blocks().get(block).instructions();
  }

  List<Instruction> instructions() {
    return blocks().stream().flatMap(block -> block.instructions().stream()).toList();
  }

  boolean reached(Stage stage) {
    return kernel.stage().compareTo(stage) >= 0;
  }

  Graph graph(Cfg cfg) {
    return graphs.computeIfAbsent(cfg, _ -> new Graph(this, cfg));
  }

  /** Where a block really is, whatever its index says, or -1 if it is not in the kernel. */
  int position(Block block) {
    return blockPositions.getOrDefault(block, -1);
  }

  int blockOf(Instruction instruction) {
    return position(instruction).block();
  }

  int indexOf(Instruction instruction) {
    return position(instruction).index();
  }

  /** Whether it is unknown, or so malformed that its operands cannot be matched to slots. */
  boolean isOpaque(Instruction instruction) {
    return opaque.contains(instruction);
  }

  void markOpaque(Instruction instruction) {
    opaque.add(instruction);
  }

  void report(Rule rule, String message) {
    report(new Finding(rule, kernel.name(), message, null, null));
  }

  void report(Rule rule, Block block, String message) {
    report(
        new Finding(
            rule, kernel.name(), message, new Site(position(block), -1, -1, null, null), null));
  }

  void report(Rule rule, Instruction instruction, String message) {
    report(rule, instruction, null, message);
  }

  void report(Rule rule, Instruction instruction, @Nullable Instruction other, String message) {
    report(
        new Finding(
            rule, kernel.name(), message, site(instruction), other == null ? null : site(other)));
  }

  void report(Finding finding) {
    if (reported.add(finding)) {
      listener.accept(finding);
    }
  }

  private Site site(Instruction instruction) {
    int offset = origin.offsets().getOrDefault(instruction, -1);
    String text =
        offset < 0 || instruction.format() == Format.PSEUDO
            ? instruction.toString()
            : LlvmText.of(instruction, chip());
    return new Site(blockOf(instruction), indexOf(instruction), offset, text, instruction.source());
  }

  private Position position(Instruction instruction) {
    return Objects.requireNonNull(positions.get(instruction));
  }
}
