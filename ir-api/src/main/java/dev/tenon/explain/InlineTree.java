package dev.tenon.explain;

import dev.tenon.explain.CompilationRecord.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call, and the calls in its body if it was inlined.
 *
 * @param children in the order of their bytecode
 */
public record InlineTree(Call call, List<InlineTree> children) {
  private record Body(@Nullable Place site, String method) {}

  /** The trees of the compiled method's own calls, from {@link CompilationRecord#calls}. */
  public static List<InlineTree> of(List<Call> calls) {
    List<InlineTree> roots = new ArrayList<>();
    Map<Body, List<InlineTree>> bodies = new HashMap<>();
    List<List<InlineTree>> levels = new ArrayList<>(List.of(roots));
    for (Call call : calls) {
      InlineTree tree = new InlineTree(call, new ArrayList<>());
      bodies.getOrDefault(new Body(call.place().caller(), call.place().method()), roots).add(tree);
      if (call.fate() == CallRemark.Fate.INLINED) {
        bodies.put(new Body(call.place(), call.callee()), tree.children);
        levels.add(tree.children);
      }
    }
    for (List<InlineTree> level : levels) {
      level.sort(Comparator.comparingInt(tree -> tree.call.place().bci()));
    }
    return roots;
  }
}
