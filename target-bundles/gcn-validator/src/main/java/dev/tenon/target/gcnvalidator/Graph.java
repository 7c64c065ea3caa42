package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** One CFG by the blocks' positions, with its dominators. It goes by the lists of successors. */
final class Graph {
  private final List<List<Integer>> successors = new ArrayList<>();
  private final List<List<Integer>> predecessors = new ArrayList<>();

  /** Each block's place in postorder, or -1 if the entry does not reach it. */
  private final int[] finished;

  private final int[] dominator;

  Graph(Subject subject, Cfg cfg) {
    int count = subject.blocks().size();
    for (Block block : subject.blocks()) {
      successors.add(
          block.successors(cfg).stream().map(subject::position).filter(it -> it >= 0).toList());
      predecessors.add(new ArrayList<>());
    }
    for (int block = 0; block < count; block++) {
      for (int successor : successors(block)) {
        predecessors.get(successor).add(block);
      }
    }
    finished = new int[count];
    dominator = new int[count];
    Arrays.fill(finished, -1);
    Arrays.fill(dominator, -1);
    if (count > 0) {
      findDominators(postorder().reversed());
    }
  }

  List<Integer> successors(int block) {
    return successors.get(block);
  }

  List<Integer> predecessors(int block) {
    return predecessors.get(block);
  }

  boolean isReachable(int block) {
    return finished[block] >= 0;
  }

  /** A block that is not reachable dominates only itself, and only it does. */
  boolean dominates(int above, int below) {
    return above == below
        || (isReachable(above) && isReachable(below) && meet(above, below) == above);
  }

  private List<Integer> postorder() {
    List<Integer> order = new ArrayList<>();
    int[] visited = new int[finished.length]; // One more than the successors that were followed.
    Deque<Integer> path = new ArrayDeque<>(List.of(0));
    visited[0] = 1;
    while (!path.isEmpty()) {
      int block = path.getFirst();
      if (visited[block] > successors(block).size()) {
        finished[block] = order.size();
        order.add(path.pop());
        continue;
      }
      int next = successors(block).get(visited[block]++ - 1);
      if (visited[next] == 0) {
        visited[next] = 1;
        path.push(next);
      }
    }
    return order;
  }

  /** By Cooper, Harvey and Kennedy's iteration. */
  private void findDominators(List<Integer> order) {
    dominator[0] = 0;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int block : order.subList(1, order.size())) {
        int common = -1;
        for (int predecessor : predecessors(block)) {
          if (dominator[predecessor] >= 0) {
            common = common < 0 ? predecessor : meet(common, predecessor);
          }
        }
        changed |= dominator[block] != common;
        dominator[block] = common;
      }
    }
  }

  private int meet(int one, int other) {
    int a = one;
    int b = other;
    while (a != b) {
      if (finished[a] < finished[b]) {
        a = dominator[a];
      } else {
        b = dominator[b];
      }
    }
    return a;
  }
}
