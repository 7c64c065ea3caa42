package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Random;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.flow.PushRelabelMFImpl;
import org.jgrapht.alg.scoring.PageRank;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.alg.spanning.KruskalMinimumSpanningTree;
import org.jgrapht.graph.DirectedWeightedPseudograph;

/** JGraphT builds a road map and searches it: hash maps, boxes, iterators and heaps. */
public final class Graphs implements Workload {
  private static final int TOWNS = 1500;
  private static final int ROADS = 5 * TOWNS;

  private record Road(int number) {}

  @Override
  public void run(Checksum sum) {
    Graph<Integer, Road> map = map();
    DijkstraShortestPath<Integer, Road> routes = new DijkstraShortestPath<>(map);
    for (int town = 0; town < 6; town++) {
      sum.add(routes.getPathWeight(town, TOWNS / 2 + town));
    }
    sum.add(new KruskalMinimumSpanningTree<>(map).getSpanningTree().getWeight());
    sum.add(new KosarajuStrongConnectivityInspector<>(map).stronglyConnectedSets().size());
    sum.add(new PageRank<>(map, 0.85, 10).getVertexScore(7));
    sum.add(new PushRelabelMFImpl<>(map).calculateMaximumFlow(0, TOWNS / 2));
  }

  private static Graph<Integer, Road> map() {
    Random random = new Random(4);
    Graph<Integer, Road> map = new DirectedWeightedPseudograph<>(null, null);
    for (int town = 0; town < TOWNS; town++) {
      map.addVertex(town);
    }
    for (int number = 0; number < ROADS; number++) {
      Road road = new Road(number);
      map.addEdge(number % TOWNS, (number + 1 + random.nextInt(60)) % TOWNS, road);
      map.setEdgeWeight(road, 1 + random.nextInt(100));
    }
    return map;
  }
}
