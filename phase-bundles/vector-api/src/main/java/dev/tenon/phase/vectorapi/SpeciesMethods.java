package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;

/** What a species tells of itself, what its objects tell of it, and the checks of both. */
final class SpeciesMethods {
  private SpeciesMethods() {}

  static void addTo(Table table) {
    Row.Body species = call -> call.literal(call.target().object());
    addProperty(
        table,
        "laneCount",
        "Species.length()",
        "Vector.length()",
        "Mask.length()",
        "Shuffle.length()");
    addProperty(table, "vectorBitSize", "Species.vectorBitSize()", "Vector.bitSize()");
    addProperty(table, "vectorByteSize", "Species.vectorByteSize()", "Vector.byteSize()");
    addProperty(table, "vectorShape", "Species.vectorShape()", "Vector.shape()");
    addProperty(table, "vectorType", "Species.vectorType()");
    addProperty(table, "maskType", "Species.maskType()");
    addQueries(
        table,
        call -> call.builder().i32(call.kind().laneBits()),
        "Species.elementSize()",
        "Vector.elementSize()");
    addQueries(table, SpeciesMethods::elementType, "Species.elementType()", "Vector.elementType()");
    addQueries(
        table,
        call -> call.builder().op(Op.AND, call.at(1), -call.lanes()),
        "Species.loopBound(int)",
        "Species.loopBound(long)");
    addQueries(
        table,
        species,
        "Vector.species() Species",
        "Mask.vectorSpecies() Species",
        "Shuffle.vectorSpecies() Species");
    table.addQuery("Species.withLanes(Class) Species", Row.Target.NAMED_LANES, species);
    table.addQuery("Species.withShape(Shape) Species", Row.Target.NAMED_SHAPE, species);

    Row.Body checkLanes = call -> check(call, elementType(call));
    Row.Body checkSpecies = call -> check(call, call.literal(call.species().object()));
    table.add("Species.check(Class) Species", checkLanes);
    table.add("Vector.check(Class) Vector", checkLanes);
    table.add("Mask.check(Class) Mask", checkLanes);
    table.add("Vector.check(Species) Vector", checkSpecies);
    table.add("Mask.check(Species) Mask", checkSpecies);
    table.add("Shuffle.check(Species) Shuffle", checkSpecies);
  }

  private static void addProperty(Table table, String field, String... spellings) {
    addQueries(table, call -> call.property(field), spellings);
  }

  private static void addQueries(Table table, Row.Body body, String... spellings) {
    for (String spelling : spellings) {
      table.addQuery(spelling, Row.Target.SAME, body);
    }
  }

  private static Value elementType(Expansion call) {
    return call.literal(call.primitive(call.kind().lane()).mirror());
  }

  private static Value check(Expansion call, Value expected) {
    call.require(
        call.builder().compare(Condition.EQ, call.at(1), expected), ClassCastException.class);
    return call.object(0);
  }
}
