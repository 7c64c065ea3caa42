package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Routine;
import dev.tenon.model.JavaMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The intrinsics by holder, name and descriptor. Nearly every call misses, at the cost of one
 * look-up of its holder's name. Nothing is added once the table is shared.
 */
final class Table {
  private record Overload(String descriptor, Intrinsic intrinsic, @Nullable Overload next) {}

  private final Map<String, Map<String, Overload>> holders = new HashMap<>();

  /** The table of all families. */
  static Table standard() {
    Table table = new Table();
    ArithmeticIntrinsics.addTo(table);
    ArrayIntrinsics.addTo(table);
    BigIntegerIntrinsics.addTo(table);
    BulkIntrinsics.addTo(table);
    CipherIntrinsics.addTo(table);
    ClassIntrinsics.addTo(table);
    CopyIntrinsics.addTo(table);
    DigestIntrinsics.addTo(table);
    ExactIntrinsics.addTo(table);
    RuntimeIntrinsics.addTo(table);
    StringIntrinsics.addTo(table);
    UnsafeIntrinsics.addTo(table);
    return table;
  }

  void add(String holder, String name, String descriptor, Intrinsic intrinsic) {
    Map<String, Overload> names = holders.computeIfAbsent(holder, _ -> new HashMap<>());
    names.put(name, new Overload(descriptor, intrinsic, names.get(name)));
  }

  /** Adds a method that is built around a routine, wherever the host has that. */
  void add(String holder, String name, String descriptor, Routine routine, RoutineCall.Body body) {
    add(
        holder,
        name,
        descriptor,
        (site, context) -> RoutineCall.build(site, context, routine, body));
  }

  @Nullable Intrinsic find(JavaMethod method) {
    Map<String, Overload> names = holders.get(method.holder().name());
    Overload overload = names == null ? null : names.get(method.name());
    while (overload != null && !overload.descriptor().equals(method.descriptor())) {
      overload = overload.next();
    }
    return overload == null ? null : overload.intrinsic();
  }

  /** Every entry, in the form of {@link JavaMethod#fullName}. */
  List<String> fullNames() {
    List<String> all = new ArrayList<>();
    for (Map.Entry<String, Map<String, Overload>> holder : holders.entrySet()) {
      for (Map.Entry<String, Overload> name : holder.getValue().entrySet()) {
        for (Overload overload = name.getValue(); overload != null; overload = overload.next()) {
          all.add(holder.getKey() + "::" + name.getKey() + overload.descriptor());
        }
      }
    }
    return all;
  }
}
