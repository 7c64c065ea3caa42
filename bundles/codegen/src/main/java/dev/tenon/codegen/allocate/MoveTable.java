package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.IntList;

/** Moves filed by position. Each position has a linked list, and a move is named by a handle. */
final class MoveTable {
  /** The handle that ends a list. */
  static final int END = 0;

  private static final int VALUE = -4;
  private static final int FROM = -3;
  private static final int TO = -2;
  private static final int NEXT = -1;

  private final int[] heads;

  /** A handle is the index just past the fields of its move. */
  private final IntList fields = new IntList();

  MoveTable(int positions) {
    heads = new int[positions];
  }

  void add(int position, int value, int from, int to) {
    fields.add(value);
    fields.add(from);
    fields.add(to);
    fields.add(heads[position]);
    heads[position] = fields.size();
  }

  int first(int position) {
    return heads[position];
  }

  int next(int move) {
    return fields.get(move + NEXT);
  }

  int value(int move) {
    return fields.get(move + VALUE);
  }

  int from(int move) {
    return fields.get(move + FROM);
  }

  int to(int move) {
    return fields.get(move + TO);
  }
}
