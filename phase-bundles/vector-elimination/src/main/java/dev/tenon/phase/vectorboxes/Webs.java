package dev.tenon.phase.vectorboxes;

import dev.tenon.analysis.Frequencies;
import dev.tenon.ir.Function;
import java.util.Arrays;

/** Groups the references that merges connect, and tells how often each group's boxes are made. */
final class Webs {
  /** By value id: another member of its group, or itself for the one that stands for it. */
  private final int[] links;

  private final double[] made;

  Webs(Function function, Boxes boxes, Frequencies frequencies) {
    links = new int[function.valueCount()];
    Arrays.setAll(links, id -> id);
    for (Boxed boxed : boxes.all()) {
      if (boxed.isMerge()) {
        for (Use use : Use.into(boxed.reference)) {
          Boxed source = boxes.of(use.value());
          if (source != null) {
            links[find(source)] = find(boxed);
          }
        }
      }
    }
    made = new double[links.length];
    for (Boxed boxed : boxes.all()) {
      made[find(boxed)] += boxed.isMerge() ? 0 : frequencies.of(boxed.block());
    }
  }

  /** How often the boxes run that may flow to or from this reference, together. */
  double boxing(Boxed member) {
    return made[find(member)];
  }

  private int find(Boxed member) {
    int id = member.reference.id();
    while (links[id] != id) {
      links[id] = links[links[id]];
      id = links[id];
    }
    return id;
  }
}
