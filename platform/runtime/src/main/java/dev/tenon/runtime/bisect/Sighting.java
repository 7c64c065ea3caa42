package dev.tenon.runtime.bisect;

import java.util.ArrayList;
import java.util.List;

/**
 * A JVM has begun to compile a method.
 *
 * @param method its stable name
 * @param origin the pipeline that it got
 */
public record Sighting(String method, Origin origin) {
  /**
   * A pipeline, as a rule for one of its methods has to refer to it.
   *
   * @param manifest the one that the JVM was launched with: a shipped name or an absolute path
   * @param keys empty for that manifest's main pipeline. For that of a rule, the keys that spell it
   *     out, as they stand between YAML's braces.
   * @param optional the ids of the steps that can be left out, guests first and else the last first
   * @param guests how many of those lead the list for being guests
   */
  public record Origin(String manifest, String keys, List<String> optional, int guests) {}

  private static final int FIXED_FIELDS = 4;

  List<String> fields() {
    List<String> fields =
        new ArrayList<>(
            List.of(method, origin.manifest, origin.keys, Integer.toString(origin.guests)));
    fields.addAll(origin.optional);
    return fields;
  }

  static Sighting of(List<String> fields) {
    List<String> optional = List.copyOf(fields.subList(FIXED_FIELDS, fields.size()));
    int guests = Integer.parseInt(fields.get(FIXED_FIELDS - 1));
    return new Sighting(fields.get(0), new Origin(fields.get(1), fields.get(2), optional, guests));
  }
}
