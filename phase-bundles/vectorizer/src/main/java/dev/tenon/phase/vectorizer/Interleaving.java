package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves lanes between the two orders of a flat array's fields. In memory the elements lie one after
 * the other, each {@code stride} lanes long, and fill that many <em>rows</em>. A <em>column</em> is
 * one field of all those elements.
 *
 * <pre>rows  x0 y0 x1 y1   x2 y2 x3 y3          columns  x0 x1 x2 x3   y0 y1 y2 y3</pre>
 *
 * With an odd stride, a column has a place of its own in each lane of the rows, so one permutation
 * serves all of them. With an even one each row takes its own.
 */
record Interleaving(VectorBuilder vectors, int lanes, int stride) {
  /** Collects a column from the rows that have a part of it. */
  Value column(int field, IntFunction<Value> rows) {
    IntUnaryOperator places = lane -> (lane * stride + field) % lanes;
    Value column = null;
    for (int each = 0; each < stride; each++) {
      int row = each;
      if (!has(row, field)) {
        continue;
      }
      column =
          stride % 2 == 1
              ? overlay(column, rows.apply(row), row, field)
              : blend(
                  column,
                  permute(rows.apply(row), places),
                  lane -> (lane * stride + field) / lanes == row);
    }
    Value whole = Objects.requireNonNull(column);
    return stride % 2 == 1 ? permute(whole, places) : whole;
  }

  /** Whether any lane of a row belongs to the field. */
  boolean has(int row, int field) {
    return IntStream.range(0, lanes).anyMatch(lane -> fieldAt(row, lane) == field);
  }

  /** A column's lanes, moved to where a row has them. */
  Value spread(Value column, int row, int field) {
    int[] sources = new int[lanes];
    for (int element = 0; element < lanes; element++) {
      int place = element * stride + field;
      if (stride % 2 == 1 || place / lanes == row) {
        sources[place % lanes] = element;
      }
    }
    return permute(column, lane -> sources[lane]);
  }

  /** A row, or the first part of one, with the lanes of a field taken from another vector. */
  Value overlay(@Nullable Value below, Value above, int row, int field) {
    return blend(below, above, lane -> fieldAt(row, lane) == field);
  }

  private int fieldAt(int row, int lane) {
    return (row * lanes + lane) % stride;
  }

  private Value blend(@Nullable Value below, Value above, IntPredicate taken) {
    if (below == null || below == above) {
      return above;
    }
    Value mask = constant(below.kind(), lane -> taken.test(lane) ? -1 : 0);
    return vectors.blend(mask, vectors.reinterpret(below.kind(), above), below);
  }

  private Value permute(Value vector, IntUnaryOperator sources) {
    return IntStream.range(0, lanes).allMatch(lane -> sources.applyAsInt(lane) == lane)
        ? vector
        : vectors.permute(vector, constant(vector.kind(), sources));
  }

  private Value constant(Kind kind, IntUnaryOperator lane) {
    long[] bits = IntStream.range(0, lanes).map(lane).asLongStream().toArray();
    return vectors.constant(Lanes.of(kind.mask(), bits));
  }
}
