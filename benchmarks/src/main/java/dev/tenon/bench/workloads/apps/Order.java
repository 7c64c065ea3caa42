package dev.tenon.bench.workloads.apps;

import dev.tenon.bench.workloads.Prose;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The business data of several workloads. It is public, since libraries reflect on it. */
public record Order(long id, String customer, Status status, double discount, List<Line> lines) {
  /** How far an order has come. */
  public enum Status {
    OPEN,
    PAID,
    SHIPPED
  }

  /** One article of an order. */
  public record Line(String article, int quantity, int cents, List<String> tags) {}

  static List<Order> sample(int count) {
    Random random = new Random(3);
    Prose prose = new Prose(random);
    return IntStream.range(0, count)
        .mapToObj(
            id ->
                new Order(
                    1_000_000L + id,
                    prose.words(2),
                    Status.values()[random.nextInt(Status.values().length)],
                    random.nextInt(40) / 100.0,
                    Stream.generate(() -> line(random, prose)).limit(1 + id % 7).toList()))
        .toList();
  }

  private static Line line(Random random, Prose prose) {
    return new Line(
        prose.words(3) + (random.nextInt(8) == 0 ? " <\"new\" & improved>" : ""),
        1 + random.nextInt(9),
        random.nextInt(50_000),
        Stream.generate(prose::word).limit(random.nextInt(4)).toList());
  }
}
