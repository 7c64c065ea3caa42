package dev.tenon.report;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import dev.tenon.ir.text.IrLines;
import dev.tenon.model.HeapObject;
import dev.tenon.platform.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One function's IR after each phase. Most lines outlast most phases, so each different line is
 * kept once, and a stage is a list of runs of them.
 */
final class IrHistory {
  /** The {@link #data} of a compilation that never began. */
  static final Map<String, Object> NONE =
      Json.object("lines", List.of(), "stages", List.of(), "objects", List.of());

  private final IrLines printer;
  private final Places places;
  private final Map<Json.Raw, Integer> lines = new LinkedHashMap<>();
  private final Map<String, String> objects = new HashMap<>();
  private final List<Object> stages = new ArrayList<>();
  private List<Value> values = List.of();
  private long room;

  /** Ends a printing that has taken all the room. */
  private static final class Full extends RuntimeException {
    Full() {
      super(null, null, false, false);
    }
  }

  IrHistory(Function function, Places places, int characters) {
    this.printer = new IrLines(function);
    this.places = places;
    this.room = characters;
  }

  /** Adds a stage with the function as it is now, or with the reason why it has none. */
  void record(String step) {
    try {
      Stage stage = new Stage();
      printer.print(stage);
      stages.add(Json.object("step", step, "runs", stage.runs(), "replaced", replacements()));
      values = stage.seen;
    } catch (Full full) {
      stages.add(Json.object("step", step, "missing", "The IR is too large to keep."));
    } catch (RuntimeException broken) {
      stages.add(Json.object("step", step, "missing", "The IR cannot be printed: " + broken));
    }
  }

  /** For each value of the stage before that has been replaced: its id, and what by. */
  private Json.Raw replacements() {
    List<Object> replaced = new ArrayList<>();
    for (Value value : values) {
      if (value.current() != value) {
        replaced.add(List.of(value.id(), printer.name(value.current())));
      }
    }
    return kept(replaced);
  }

  private Json.Raw kept(Object data) {
    String json = Json.of(data);
    room -= json.length();
    return new Json.Raw(json);
  }

  Map<String, Object> data() {
    List<Object> described = new ArrayList<>();
    objects.forEach((name, description) -> described.add(List.of(name, description)));
    return Json.object("lines", lines.keySet(), "stages", stages, "objects", described);
  }

  private final class Stage implements IrLines.Reader {
    final List<Value> seen = new ArrayList<>();

    /** The first line of each run, and the one after its last. */
    private final List<Integer> bounds = new ArrayList<>();

    @Override
    public void block(Block block, String text) {
      for (int i = 0; i < block.parameterCount(); i++) {
        seen.add(block.parameter(i));
      }
      add(Json.object("block", printer.name(block), "text", text));
    }

    @Override
    public void definition(String text) {
      add(Json.object("text", text));
    }

    @Override
    public void instruction(Instruction instruction, String text) {
      seen.add(instruction);
      List<Object> edges = new ArrayList<>(0);
      for (int i = 0; i < instruction.edgeCount(); i++) {
        Edge edge = instruction.edge(i);
        edges.add(List.of(printer.name(edge.target()), edge.probability()));
      }
      for (int i = 0; i < instruction.operandCount(); i++) {
        if (instruction.operand(i) instanceof Constant constant) {
          describe(constant);
        }
      }
      add(
          Json.object(
              "id",
              instruction.id(),
              "text",
              text,
              "at",
              places.of(instruction.position()),
              "to",
              edges.isEmpty() ? null : edges));
    }

    /** The text form only numbers the objects of a JVM. */
    private void describe(Constant constant) {
      HeapObject object = constant.object();
      if (object != null) {
        objects.put(printer.name(constant), CodeRows.describe(object));
      }
    }

    private void add(Object line) {
      if (room < 0) {
        throw new Full();
      }
      Json.Raw json = new Json.Raw(Json.of(line));
      Integer known = lines.putIfAbsent(json, lines.size());
      room -= known == null ? json.json().length() : 0;
      int index = known == null ? lines.size() - 1 : known;
      if (!bounds.isEmpty() && bounds.getLast() == index) {
        bounds.removeLast();
      } else {
        bounds.add(index);
      }
      bounds.add(index + 1);
    }

    Json.Raw runs() {
      return kept(bounds);
    }
  }
}
