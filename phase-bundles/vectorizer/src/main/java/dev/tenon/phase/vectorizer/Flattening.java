package dev.tenon.phase.vectorizer;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.CountedLoop;
import dev.tenon.analysis.internal.Induction;
import dev.tenon.analysis.internal.Linear;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Inference;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/**
 * Makes the {@link Kernel} of an innermost counted loop. Each block gets the truth value under
 * which it runs, a merge selects among its arguments, and a store takes its block's truth value.
 *
 * <pre>if (c) a[i] = x; else a[i] = y;   =>   a[i] = select(c, x, y)</pre>
 *
 * It describes only the iterations in which the loop's test passes, so that test is left out.
 */
final class Flattening {
  /** A block's truth value, and the accesses so far that run just when the block does. */
  private record Path(Node runs, List<Node> accesses) {}

  private final CanonicalLoop loop;
  private final CountedLoop counted;
  private final Node always;
  private final Idioms idioms;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Node> guards = new ArrayList<>(0);
  private final IdentityHashMap<Value, Node> known = new IdentityHashMap<>();
  private final IdentityHashMap<Block, Path> paths = new IdentityHashMap<>(4);

  private Flattening(CanonicalLoop loop, CountedLoop counted) {
    this.loop = loop;
    this.counted = counted;
    always = nodeOf(loop.header().function().constant(Kind.I1, 1));
    idioms = new Idioms(loop.header().function(), nodes, always);
  }

  static Kernel of(CanonicalLoop loop, CountedLoop counted) throws Obstacle {
    return new Flattening(loop, counted).run();
  }

  private Kernel run() throws Obstacle {
    for (Block block : loop.loop().outline()) {
      Path path = block == loop.header() ? enterHeader() : enter(block);
      paths.put(block, path);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        int first = nodes.size();
        visit(at, path);
        for (int i = first; i < nodes.size(); i++) {
          nodes.get(i).source = at;
        }
      }
    }
    List<Reduction> reductions = new ArrayList<>(0);
    for (int i = 0; i < loop.header().parameterCount(); i++) {
      Node parameter = nodeOf(loop.header().parameter(i));
      if (parameter.role == Node.Role.CARRIED) {
        reductions.add(new Reduction(parameter, nodeOf(loop.backEdge().argument(i))));
      }
    }
    Reduction.trace(reductions, keepNeeded(reductions));
    for (Reduction reduction : reductions) {
      reduction.gatherTerms(List.copyOf(nodes), idioms);
    }
    List<Node> needed = keepNeeded(reductions);
    List<Node> accesses = new ArrayList<>(needed);
    accesses.removeIf(node -> !node.isAccess());
    Fields.check(accesses);
    return new Kernel(loop, counted, needed, accesses, guards, reductions, directionOf(accesses));
  }

  private Path enterHeader() {
    for (int i = 0; i < loop.header().parameterCount(); i++) {
      Parameter parameter = loop.header().parameter(i);
      boolean counts = counted.inductions().of(parameter) != null;
      known.put(parameter, add(Node.of(counts ? Node.Role.COUNTER : Node.Role.CARRIED, parameter)));
    }
    return new Path(always, new ArrayList<>());
  }

  private Path enter(Block block) throws Obstacle {
    Node[] taken = new Node[block.predecessorCount()];
    Node[] arguments = new Node[taken.length];
    for (int p = 0; p < taken.length; p++) {
      if (!paths.containsKey(block.predecessor(p).source())) {
        throw new Obstacle("it has an irreducible cycle");
      }
      taken[p] = taken(block.predecessor(p));
    }
    for (int i = 0; i < block.parameterCount(); i++) {
      for (int p = 0; p < taken.length; p++) {
        arguments[p] = nodeOf(block.predecessor(p).argument(i));
      }
      known.put(block.parameter(i), merge(taken, arguments, block.parameter(i).type()));
    }
    Block first = block.predecessor(0).source();
    if (taken.length == 1 && first.successorCount() == 1) {
      return pathOf(first);
    }
    Node runs = loop.spine().contains(block) ? always : taken[0];
    for (int p = 1; p < taken.length && runs != always; p++) {
      runs = add(Node.op(Op.OR, Type.I1, null, runs, taken[p]));
    }
    return new Path(runs, joinStores(block, taken, runs));
  }

  /** The truth value under which an iteration takes an edge. */
  private Node taken(Edge edge) {
    Node runs = pathOf(edge.source()).runs;
    Instruction end = edge.source().terminator();
    if (end.op() == Op.JUMP || end == counted.test()) {
      return runs;
    }
    Node holds = nodeOf(end.operand(0));
    holds = edge == end.edge(0) ? holds : idioms.not(holds);
    return runs == always ? holds : add(Node.op(Op.AND, Type.I1, null, runs, holds));
  }

  /** Moves into a merge the stores that all ways to it end with. They then need no masks. */
  private List<Node> joinStores(Block merge, Node[] taken, Node runs) {
    List<Node> joined = new ArrayList<>();
    while (allEndWithSameStore(merge)) {
      Elements elements = pathOf(merge.predecessor(0).source()).accesses.getLast().elements();
      Node[] values = new Node[taken.length];
      Instruction source = pathOf(merge.predecessor(0).source()).accesses.getLast().source;
      for (int p = 0; p < taken.length; p++) {
        Node store = pathOf(merge.predecessor(p).source()).accesses.removeLast();
        nodes.remove(store);
        values[p] = store.operands[0];
      }
      Node value = merge(taken, values, Type.of(values[0].kind()));
      joined.addFirst(Node.store(elements.made(runs == always), value, runs));
      joined.getFirst().source = source;
    }
    nodes.addAll(joined);
    return joined;
  }

  private boolean allEndWithSameStore(Block merge) {
    Elements common = null;
    for (int p = 0; p < merge.predecessorCount(); p++) {
      Block source = merge.predecessor(p).source();
      List<Node> accesses = pathOf(source).accesses;
      if (source.successorCount() > 1
          || accesses.isEmpty()
          || accesses.getLast().role != Node.Role.STORE) {
        return false;
      }
      common = common == null ? accesses.getLast().elements() : common;
      if (!common.isSame(accesses.getLast().elements())) {
        return false;
      }
    }
    return true;
  }

  /** The value of whichever edge was taken. The type holds for all of them. */
  private Node merge(Node[] taken, Node[] values, Type type) {
    Node merged = values[values.length - 1];
    for (int p = values.length - 2; p >= 0; p--) {
      merged = idioms.select(taken[p], values[p], merged, type);
    }
    return merged;
  }

  private void visit(Instruction at, Path path) throws Obstacle {
    Value refined = at.refined();
    if (refined != null) {
      known.put(at, nodeOf(refined));
    }
    if (at == counted.test()) {
      return;
    }
    switch (at.op()) {
      case POLL, CHECKPOINT, REFINE, JUMP -> {}
      case BRANCH -> {
        if (!loop.contains(at.edge(0).target()) || !loop.contains(at.edge(1).target())) {
          throw Obstacle.at(at, "it has more than one exit");
        }
      }
      case GUARD -> {
        Node condition = nodeOf(at.operand(0));
        if (!condition.uniform || condition.reads) {
          throw Operations.guarded(at);
        }
        guards.add(condition);
      }
      case ARRAY_GET, FLAT_GET -> {
        Node load = add(Node.load(typeOf(at), elementsOf(at, path)));
        known.put(at, load);
        path.accesses.add(load);
      }
      case ARRAY_SET, FLAT_SET ->
          path.accesses.add(
              add(Node.store(elementsOf(at, path), nodeOf(at.operand(2)), path.runs)));
      default -> known.put(at, arithmetic(at));
    }
  }

  private Node arithmetic(Instruction at) throws Obstacle {
    if ((at.effect() != Effect.NONE && !dividesByConstant(at))
        || at.op().level() != Op.Level.ANY
        || at.op().isVectorArithmetic()) {
      throw Operations.lacking(at);
    }
    Node[] operands = new Node[at.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = nodeOf(at.operand(i));
    }
    return at.op() == Op.SELECT
        ? idioms.select(operands[0], operands[1], operands[2], at.type())
        : idioms.op(at.op(), typeOf(at), at.attribute(), operands);
  }

  private static boolean dividesByConstant(Instruction at) {
    return (at.op() == Op.DIV || at.op() == Op.REM)
        && at.kind() == Kind.I32
        && at.operand(1) instanceof Constant divisor
        && divisor.bits() > 1;
  }

  /** How narrow lanes are extended follows from the type, so it must say all that the op does. */
  private static Type typeOf(Instruction at) {
    return Inference.of(at).intersection(at.type());
  }

  private Elements elementsOf(Instruction access, Path path) throws Obstacle {
    Storage storage = Op.storage(access.attribute(Object.class));
    if (!Kind.hasVector(storage, 1)) {
      throw new Obstacle("it works on an array of references");
    }
    Type checked = access.operand(0).type();
    Node array = nodeOf(access.operand(0));
    if (array.role != Node.Role.INVARIANT
        || (path.runs != always && !isArray(array.type, checked))) {
      throw Obstacle.at(access, "an array is not known before the loop");
    }
    // What an induction is widened through does not change its low 32 bits.
    Induction index = counted.inductions().of(access.operand(1));
    Linear step = index == null ? Linear.UNKNOWN : index.progression().step();
    if (index == null || !step.isConstant() || step.constant() < -1 || step.constant() > 1) {
      throw Obstacle.at(access, "an index does not go from one element to the next");
    }
    if (step.isZero() && access.effect() == Effect.WRITES) {
      throw Obstacle.at(access, "it writes one element again and again");
    }
    FlatAccess field = access.attribute() instanceof FlatAccess flat ? flat : null;
    Linear start = index.progression().start();
    return new Elements(
        array.value(), checked, storage, field, start, (int) step.constant(), path.runs == always);
  }

  /** Whether no test in the loop is needed to show that an object, unless null, is the array. */
  private static boolean isArray(Type before, Type checked) {
    return before.bound() == checked.bound();
  }

  /** Numbers the nodes that a store, a guard or a reduction needs, and gives them. */
  private List<Node> keepNeeded(List<Reduction> reductions) {
    for (Node node : nodes) {
      node.number = -1;
    }
    for (Reduction reduction : reductions) {
      reduction.parameter.number = 0;
      reduction.result.number = 0;
    }
    for (Node guard : guards) {
      guard.number = 0;
    }
    for (Node node : nodes.reversed()) {
      if (node.number == 0 || node.role == Node.Role.STORE) {
        node.number = 0;
        for (Node operand : node.operands) {
          operand.number = 0;
        }
      }
    }
    List<Node> needed = new ArrayList<>();
    for (Node node : nodes) {
      if (node.number == 0) {
        node.number = needed.size();
        needed.add(node);
      }
    }
    return needed;
  }

  private static int directionOf(List<Node> accesses) throws Obstacle {
    int direction = 0;
    for (Node access : accesses) {
      int step = access.elements().step();
      if (step * direction < 0 && access.elements().field() != null) {
        throw new Obstacle("it goes up one array and down a flat one, or the other way round");
      }
      direction = direction == 0 ? step : direction;
    }
    if (direction == 0) {
      throw new Obstacle("it goes through no array");
    }
    return direction;
  }

  /** The loop's own values have nodes before their uses, so any other is an invariant. */
  private Node nodeOf(Value value) {
    Node node = known.get(value);
    if (node == null) {
      node = add(Node.of(Node.Role.INVARIANT, value));
      known.put(value, node);
    }
    return node;
  }

  private Path pathOf(Block block) {
    return Objects.requireNonNull(paths.get(block));
  }

  private Node add(Node node) {
    nodes.add(node);
    return node;
  }
}
