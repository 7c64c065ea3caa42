package dev.tenon.phase.vectorapi;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The methods that are recognised. A row is spelt {@code [static] Owner.name(Slot, ...) [Result]},
 * in the words of {@link Slot}. A last {@code Mask?} makes two rows: with the mask, and without.
 *
 * <p>The table is filled when a program first calls the API.
 */
final class Table {
  private static final Table STANDARD = standard();
  private static final String STATIC = "static ";
  private static final String OPTIONAL_MASK = ", Mask?";

  private final List<Row> rows = new ArrayList<>();
  private final Map<String, List<Row>> byName = new HashMap<>();

  private Table() {}

  private static Table standard() {
    Table table = new Table();
    LanewiseMethods.addTo(table);
    ReductionMethods.addTo(table);
    MovementMethods.addTo(table);
    ConversionMethods.addTo(table);
    ArrayMethods.addTo(table);
    SegmentMethods.addTo(table);
    MaskMethods.addTo(table);
    ShuffleMethods.addTo(table);
    SpeciesMethods.addTo(table);
    return table;
  }

  static List<Row> rows() {
    return List.copyOf(STANDARD.rows);
  }

  static @Nullable Row find(String holder, String name, String descriptor, boolean isStatic) {
    Names.Meaning meaning = Names.of(holder);
    List<Row> named = STANDARD.byName.get(name);
    if (meaning != null && named != null) {
      for (Row row : named) {
        if (row.owner() == meaning.role() && row.matches(descriptor, isStatic)) {
          return row;
        }
      }
    }
    return null;
  }

  void add(String spelling, Row.Body body) {
    add(spelling, Row.Target.SAME, body);
  }

  void add(String spelling, Row.Target target, Row.Body body) {
    addForms(spelling, target, null, false, body);
  }

  /** Adds a method that is short for a call with an operator. */
  void add(String spelling, Operator implied, Row.Body body) {
    addForms(spelling, Row.Target.SAME, implied, false, body);
  }

  /** Adds a method that has no checks, and takes nothing from its operands but the species. */
  void addQuery(String spelling, Row.Target target, Row.Body body) {
    addForms(spelling, target, null, true, body);
  }

  private void addForms(
      String spelling,
      Row.Target target,
      @Nullable Operator implied,
      boolean query,
      Row.Body body) {
    addRow(spelling.replace(OPTIONAL_MASK, ""), false, target, implied, query, body);
    if (spelling.contains(OPTIONAL_MASK)) {
      addRow(spelling.replace("?", ""), true, target, implied, query, body);
    }
  }

  private void addRow(
      String spelling,
      boolean masked,
      Row.Target target,
      @Nullable Operator implied,
      boolean query,
      Row.Body body) {
    boolean isStatic = spelling.startsWith(STATIC);
    int dot = spelling.indexOf('.');
    int open = spelling.indexOf('(');
    int close = spelling.indexOf(')');
    Slot owner = Slot.named(spelling.substring(isStatic ? STATIC.length() : 0, dot));
    List<Slot> slots = new ArrayList<>();
    if (!isStatic) {
      slots.add(owner);
    }
    if (close > open + 1) {
      for (String word : spelling.substring(open + 1, close).split(",", -1)) {
        slots.add(Slot.named(word.strip()));
      }
    }
    String word = spelling.substring(close + 1).strip();
    Slot result = word.isEmpty() ? null : Slot.named(word);
    String text = spelling.substring(0, close + 1);
    Row row =
        new Row(
            text,
            owner,
            isStatic,
            List.copyOf(slots),
            result,
            target,
            implied,
            masked,
            query,
            body);
    rows.add(row);
    byName.computeIfAbsent(spelling.substring(dot + 1, open), _ -> new ArrayList<>()).add(row);
  }
}
