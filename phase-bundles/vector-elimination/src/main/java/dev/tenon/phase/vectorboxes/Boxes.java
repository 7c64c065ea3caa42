package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds every {@link Boxed} reference of a function.
 *
 * <p>A merge is taken to be of one class until something else flows in, so cycles that feed each
 * other need no special care. Its class changes twice at most, from unknown to one and from one to
 * mixed, and so the search ends.
 */
final class Boxes {
  private final List<Boxed> all = new ArrayList<>();
  private final List<Value> merges = new ArrayList<>();

  /** These are all by value id. */
  private final @Nullable Boxed[] byValue;

  private final @Nullable JavaClass[] classes;
  private final BitSet uniform = new BitSet();

  Boxes(Function function) {
    byValue = new Boxed[function.valueCount()];
    classes = new JavaClass[byValue.length];
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.parameterCount() && block != function.entry(); i++) {
        addMerge(block.parameter(i));
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.VECTOR_BOX) {
          add(new Boxed(at, at));
        } else if (at.op() == Op.SELECT) {
          addMerge(at);
        }
      }
    }
    inferClasses();
    followBoxes();
  }

  List<Boxed> all() {
    return all;
  }

  /** What a value is behind its refinements, if it is boxed. */
  @Nullable Boxed of(@Nullable Value value) {
    int id = value == null ? byValue.length : value.unrefined().id();
    return id < byValue.length ? byValue[id] : null;
  }

  private void add(Boxed boxed) {
    all.add(boxed);
    byValue[boxed.reference.id()] = boxed;
  }

  private void addMerge(Value value) {
    if (value.kind() == Kind.REF) {
      merges.add(value);
      uniform.set(value.id());
    }
  }

  private void inferClasses() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Value merge : merges) {
        if (uniform.get(merge.id())) {
          for (Use source : Use.into(merge)) {
            changed |= meet(merge, source.value());
          }
        }
      }
    }
  }

  /** Lets a value flow into a merge, and says whether that changed what is known of it. */
  private boolean meet(Value merge, Value source) {
    int root = source.unrefined().id();
    if (!uniform.get(merge.id()) || (uniform.get(root) && classes[root] == null)) {
      return false;
    }
    JavaClass arriving = uniform.get(root) ? classes[root] : classOf(source, merge);
    JavaClass known = classes[merge.id()];
    if (arriving == null || (known != null && !known.equals(arriving))) {
      uniform.clear(merge.id());
      return true;
    }
    classes[merge.id()] = arriving;
    return known == null;
  }

  /** The class of a source that is no uniform merge; null if it may be null or of several. */
  private @Nullable JavaClass classOf(Value source, Value merge) {
    Boxed box = of(source);
    if (box != null) {
      return box.type;
    }
    Type type = isExact(source.type()) ? source.type() : merge.type();
    return isExact(type) ? type.bound() : null;
  }

  private static boolean isExact(Type type) {
    return type.exact() && type.isNonNull();
  }

  /** A merge that no box reaches is better off as it is. */
  private void followBoxes() {
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Value merge : merges) {
        Boxed source = uniform.get(merge.id()) && of(merge) == null ? boxedSource(merge) : null;
        if (source != null) {
          add(new Boxed(merge, source.origin));
          changed = true;
        }
      }
    }
  }

  private @Nullable Boxed boxedSource(Value merge) {
    for (Use use : Use.into(merge)) {
      Boxed source = of(use.value());
      if (source != null) {
        return source;
      }
    }
    return null;
  }
}
