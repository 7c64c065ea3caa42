package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Prose;
import dev.tenon.bench.workloads.Workload;
import java.util.Random;
import java.util.stream.Stream;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.HashMap;
import scala.collection.immutable.HashSet;
import scala.collection.immutable.List;
import scala.collection.immutable.Queue;
import scala.collection.immutable.TreeMap;
import scala.collection.immutable.TreeMap$;
import scala.collection.immutable.Vector;
import scala.jdk.javaapi.CollectionConverters;
import scala.math.Ordering;

/** Scala's immutable collections: traits, closures, boxes and many short-lived nodes. */
public final class PersistentCollections implements Workload {
  private final Vector<String> words;

  public PersistentCollections() {
    Prose prose = new Prose(new Random(6));
    words =
        CollectionConverters.asScala(Stream.generate(prose::word).limit(15_000).toList())
            .toVector();
  }

  @Override
  public void run(Checksum sum) {
    HashMap<String, Integer> counts =
        words.foldLeft(
            new HashMap<String, Integer>(),
            (map, word) -> map.updated(word, map.getOrElse(word, () -> 0) + 1));
    Ordering<String> alphabet = Ordering.fromLessThan((one, other) -> one.compareTo(other) < 0);
    TreeMap<String, Integer> sorted = TreeMap$.MODULE$.from(counts, alphabet);
    sum.add(sorted.rangeImpl(Option.apply("k"), Option.apply("s")).mkString(","));

    List<Tuple2<String, Integer>> pairs =
        words
            .toList()
            .filter(word -> word.length() > 4)
            .map(word -> new Tuple2<>(word, word.length()));
    sum.add(pairs.reverse().foldLeft(0L, (total, pair) -> total * 3 + pair._2()));
    sum.add(pairs.groupBy(Tuple2::_2).hashCode());
    sum.add(HashSet.from(pairs).size());

    Queue<String> queue = Queue.from(words.take(100));
    for (int i = 0; i < words.length(); i++) {
      queue = (i % 3 == 0 ? queue : queue.dequeue()._2()).enqueue(words.apply(i));
    }
    sum.add(queue.iterator().zipWithIndex().grouped(50).map(Object::hashCode).mkString());
  }
}
