package dev.tenon.report;

import dev.tenon.explain.Place;
import dev.tenon.ir.Position;
import dev.tenon.platform.Json;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the places in the program that one compilation refers to, and their methods. */
final class Places {
  private record Method(String name, @Nullable String file) {}

  private record Spot(int method, int bci, int line, @Nullable Integer caller) {}

  private final Map<Method, Integer> methods = new LinkedHashMap<>();
  private final Map<Spot, Integer> spots = new LinkedHashMap<>();
  private final IdentityHashMap<Position, Integer> positions = new IdentityHashMap<>();

  @Nullable Integer of(@Nullable Position position) {
    ArrayDeque<Position> fresh = new ArrayDeque<>(0);
    Position known = position;
    for (; known != null && !positions.containsKey(known); known = known.caller()) {
      fresh.push(known);
    }
    Integer number = positions.get(known);
    for (Position at : fresh) {
      Method method = new Method(at.method().fullName(), at.method().sourceFile());
      number = spot(method, at.bci(), at.method().lineNumber(at.bci()), number);
      positions.put(at, number);
    }
    return number;
  }

  @Nullable Integer of(@Nullable Place place) {
    ArrayDeque<Place> chain = new ArrayDeque<>();
    for (Place at = place; at != null; at = at.caller()) {
      chain.push(at);
    }
    Integer number = null;
    for (Place at : chain) {
      number = spot(new Method(at.method(), at.file()), at.bci(), at.line(), number);
    }
    return number;
  }

  private int spot(Method method, int bci, int line, @Nullable Integer caller) {
    return number(spots, new Spot(number(methods, method), bci, line, caller));
  }

  private static <T> int number(Map<T, Integer> numbers, T thing) {
    Integer known = numbers.putIfAbsent(thing, numbers.size());
    return known == null ? numbers.size() - 1 : known;
  }

  Map<String, Object> data(Sources sources) throws IOException {
    List<Object> methodRows = new ArrayList<>();
    for (Method method : methods.keySet()) {
      String file = method.file;
      Integer source = file == null ? null : sources.copy(method.name, file);
      methodRows.add(Json.object("name", method.name, "file", file, "source", source));
    }
    List<Object> spotRows = new ArrayList<>();
    for (Spot spot : spots.keySet()) {
      spotRows.add(
          Json.object(
              "method", spot.method, "bci", spot.bci, "line", spot.line, "caller", spot.caller));
    }
    return Json.object("methods", methodRows, "places", spotRows);
  }
}
