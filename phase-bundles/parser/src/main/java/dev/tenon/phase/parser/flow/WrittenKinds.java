package dev.tenon.phase.parser.flow;

import dev.tenon.ir.Kind;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kinds that were last written to the locals, on one path from the method's start to a node.
 *
 * <p>A variable that is in scope there has the same kind on all paths, so one is enough to find it.
 */
public final class WrittenKinds {
  private WrittenKinds() {}

  /**
   * The kind of each local, or null if the path does not write it. A long or double may overlap a
   * later local: it is then out of scope.
   *
   * @param entry one of the graph's entries for on-stack replacement
   */
  public static @Nullable Kind[] at(Node entry, FlowGraph graph, JavaMethod method, int count) {
    @Nullable Kind[] kinds = new Kind[count];
    int parameter = 0;
    for (Storage storage : method.parameters()) {
      write(kinds, parameter, Kind.of(storage));
      parameter += storage.slots();
    }
    Code code = graph.code();
    for (Node node : pathTo(entry.successor(0), graph.start())) {
      for (int bci = node.start; bci < node.end; bci = code.next(bci)) {
        if (code.writesLocal(bci)) {
          write(kinds, code.local(bci), code.localKind(bci));
        }
      }
    }
    return kinds;
  }

  private static void write(@Nullable Kind[] kinds, int local, Kind kind) {
    kinds[local] = kind;
    if (kind == Kind.I64 || kind == Kind.F64) {
      kinds[local + 1] = null;
    }
  }

  /** The nodes that come before the target on a shortest path. */
  private static ArrayDeque<Node> pathTo(Node target, Node start) {
    Map<Node, Node> sources = new HashMap<>();
    ArrayDeque<Node> work = new ArrayDeque<>();
    work.add(start);
    while (!work.isEmpty()) {
      Node node = work.remove();
      for (int i = 0; i < node.edgeCount(); i++) {
        Node next = node.edge(i);
        if (next != start && sources.putIfAbsent(next, node) == null) {
          work.add(next);
        }
      }
    }
    ArrayDeque<Node> path = new ArrayDeque<>();
    for (Node node = sources.get(target); node != null; node = sources.get(node)) {
      path.push(node);
    }
    return path;
  }
}
