package dev.tenon.ir;

import dev.tenon.model.HeapObject;
import dev.tenon.model.Null;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Stress;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The IR of one compilation: the blocks that its entry reaches, and its constants.
 *
 * <p>The entry block has no predecessor. Its parameters are the method's, or for on-stack
 * replacement one {@code I64}: the address of the interpreter's saved frame.
 */
public final class Function {
  private static final int STEPS_BETWEEN_CHECKS = 1024;

  private final String name;
  private final Compilation compilation;
  private Kind result;
  private final Block entry;
  private final ConstantTable constants = new ConstantTable(this);
  private int valueCount;
  private int blockCount;
  private @Nullable BlockList order;
  private @Nullable Dominators dominators;
  private boolean cyclic;
  private boolean vectors;
  private @Nullable Runnable progressCheck;
  private Stress stress = Stress.NONE;
  private int stepsUntilCheck = STEPS_BETWEEN_CHECKS;

  /** An empty function for the method that is being compiled. */
  public Function(Compilation compilation) {
    this(compilation.method().fullName(), Kind.of(compilation.method().result()), compilation);
  }

  /** A function with an entry block, and no parameters or code yet. */
  public Function(String name, Kind result, Compilation compilation) {
    this.name = name;
    this.result = result;
    this.compilation = compilation;
    this.entry = newBlock();
  }

  /** The name by which dumps and object files know it. */
  public String name() {
    return name;
  }

  /** The kind of value that it returns. */
  public Kind result() {
    return result;
  }

  /** For a host whose convention returns something else. It changes the returns too. */
  public void setResult(Kind changed) {
    result = changed;
  }

  /** The host's side of compiling it. */
  public Compilation compilation() {
    return compilation;
  }

  /** The block that runs first. Its parameters are the function's. */
  public Block entry() {
    return entry;
  }

  /**
   * For whoever runs the phases: has the check run now and then while the function is worked on. By
   * throwing, it ends a phase that would not end by itself.
   */
  public void checkProgressWith(Runnable check) {
    progressCheck = check;
  }

  /**
   * For whoever runs the phases: under {@link Stress.Kind#ORDER}, has {@link #blocks} choose at
   * random among the reverse post-orders.
   */
  public void shuffleWith(Stress random) {
    stress = random;
    flowChanged();
  }

  private void step() {
    if (--stepsUntilCheck == 0) {
      stepsUntilCheck = STEPS_BETWEEN_CHECKS;
      if (progressCheck != null) {
        progressCheck.run();
      }
    }
  }

  /** An empty block, which counts among the {@link #blocks} once an edge leads to it. */
  public Block newBlock() {
    step();
    return new Block(this, blockCount++);
  }

  /** The size of an array indexed by {@link Block#id}. */
  public int blockCount() {
    return blockCount;
  }

  /** The size of an array indexed by {@link Value#id}. */
  public int valueCount() {
    return valueCount;
  }

  /**
   * The reachable blocks in reverse post-order, as a list that later changes do not affect. It is
   * the same object for as long as the control flow stays the same.
   *
   * <p>Edges from unreachable blocks are dropped for good, so do not ask while a block that is to
   * be used again is cut off.
   */
  public List<Block> blocks() {
    step();
    BlockList known = order;
    if (known == null) {
      known = reversePostOrder();
      order = known;
    }
    return known;
  }

  /** Whether some reachable block can be reached from itself. It asks for the {@link #blocks}. */
  public boolean hasCycle() {
    var _ = blocks();
    return cyclic;
  }

  /** False if none of its values has ever been a vector, as in most functions. */
  public boolean mayHaveVectors() {
    return vectors;
  }

  /** The tree for the present control flow, found once for as long as that stays the same. */
  public Dominators dominators() {
    Dominators known = dominators;
    if (known == null) {
      known = new Dominators(this);
      dominators = known;
    }
    return known;
  }

  /** The path from the entry grows from one end of an array, and the result from the other. */
  private BlockList reversePostOrder() {
    boolean[] reached = new boolean[blockCount];
    int[] edgesLeft = new int[blockCount];
    Block[] blocks = new Block[blockCount];
    int[] turns = stress.has(Stress.Kind.ORDER) ? randomTurns() : null;
    int finished = blockCount;
    cyclic = false;
    reached[entry.id()] = true;
    edgesLeft[entry.id()] = entry.successorCount();
    blocks[0] = entry;
    for (int top = 0; top >= 0; ) {
      Block block = blocks[top];
      // The last edge goes first, so that the first successor comes first in the result.
      int edge = --edgesLeft[block.id()];
      if (edge < 0) {
        blocks[--finished] = block;
        top--;
        continue;
      }
      if (turns != null) {
        edge = (edge + turns[block.id()]) % block.successorCount();
      }
      Block successor = block.successor(edge).target();
      if (reached[successor.id()]) {
        cyclic |= edgesLeft[successor.id()] >= 0;
      } else {
        reached[successor.id()] = true;
        edgesLeft[successor.id()] = successor.successorCount();
        blocks[++top] = successor;
      }
    }
    Block[] result = new Block[blockCount - finished];
    System.arraycopy(blocks, finished, result, 0, result.length);
    for (Block block : result) {
      block.dropPredecessorsOutside(reached);
    }
    return new BlockList(result);
  }

  /** By block id: how far to rotate its successors. */
  private int[] randomTurns() {
    int[] turns = new int[blockCount];
    Arrays.setAll(turns, _ -> stress.nextInt(1 << Short.SIZE));
    return turns;
  }

  /** An integer cut to the kind's width, a float with these raw bits, or, for zero, null. */
  public Constant constant(Kind kind, long bits) {
    return constants.number(kind, bits);
  }

  /** A full or narrow reference to an object. */
  public Constant constant(Kind kind, HeapObject object) {
    return constants.object(kind, object);
  }

  /** The constant for a literal of the class model. */
  public Constant literal(Object literal) {
    if (literal instanceof Integer number) {
      return constant(Kind.I32, number);
    } else if (literal instanceof HeapObject object) {
      return constant(Kind.REF, object);
    } else if (literal instanceof Long number) {
      return constant(Kind.I64, number);
    } else if (literal instanceof Float number) {
      return constant(Kind.F32, Float.floatToRawIntBits(number));
    } else if (literal instanceof Double number) {
      return constant(Kind.F64, Double.doubleToRawLongBits(number));
    } else if (literal == Null.NULL) {
      return constant(Kind.REF, 0);
    }
    throw new IllegalArgumentException(literal + " is no literal");
  }

  Instruction create(
      Op op, Type type, @Nullable Object attribute, @Nullable FrameState state, Value... operands) {
    return new Instruction(nextValueId(type), op, type, attribute, state, operands);
  }

  int nextValueId(Type type) {
    vectors |= type.kind().isVector();
    step();
    return valueCount++;
  }

  void flowChanged() {
    order = null;
    dominators = null;
  }
}
