package dev.tenon.interpreter;

import dev.tenon.ir.Op;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** The table of what each op means. Each family of ops fills in its part. */
final class Rules {
  /** The meaning of an op that has a result. */
  interface Rule {
    Datum apply(Step step);
  }

  private static final Rules ALL = new Rules();

  private final Map<Op, Rule> table = new EnumMap<>(Op.class);

  private Rules() {
    IntegerOps.define(this);
    FloatOps.define(this);
    ConversionOps.define(this);
    ComparisonOps.define(this);
    ControlOps.define(this);
    ObjectOps.define(this);
    ArrayOps.define(this);
    FlatOps.define(this);
    ClassOps.define(this);
    ThreadOps.define(this);
    CallOps.define(this);
    MemoryOps.define(this);
    VectorOps.define(this);
    VectorMemoryOps.define(this);
  }

  static Set<Op> defined() {
    return EnumSet.copyOf(ALL.table.keySet());
  }

  static Rule of(Op op) {
    return Objects.requireNonNull(ALL.table.get(op), () -> op.mnemonic() + " has no meaning");
  }

  void gives(Op op, Rule rule) {
    if (table.put(op, rule) != null) {
      throw new IllegalStateException(op.mnemonic() + " has two meanings");
    }
  }

  /** Defines an op with no result. */
  void does(Op op, Consumer<Step> action) {
    gives(
        op,
        step -> {
          action.accept(step);
          return Datum.NONE;
        });
  }
}
