package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Proves the forms of a function's references, by an optimistic fixed point.
 *
 * <p>A value is first taken to be null or never computed. It may then get one form, and at last
 * become unknown. So what enters a loop with a form and keeps it through every call has that form.
 */
final class Inference implements Call.Facts {
  private final Function function;
  private final Library library;
  private final @Nullable Call[] calls;
  private final @Nullable Form[] forms;
  private final boolean[] unknown;
  private final boolean[] nullable;
  private boolean changed;

  /**
   * Analyses the function as it is now.
   *
   * @param calls the calls in the table, by the id of their instructions
   */
  Inference(Function function, Library library, @Nullable Call[] calls) {
    this.function = function;
    this.library = library;
    this.calls = calls;
    this.forms = new Form[function.valueCount()];
    this.unknown = new boolean[function.valueCount()];
    this.nullable = new boolean[function.valueCount()];
    List<Value> references = references(function);
    do {
      changed = false;
      for (int i = 0; i < references.size(); i++) {
        visit(references.get(i));
      }
    } while (changed);
  }

  /** The parameters and instructions that are references, each after those that dominate it. */
  static List<Value> references(Function function) {
    List<Value> references = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.parameterCount(); i++) {
        if (block.parameter(i).kind() == Kind.REF) {
          references.add(block.parameter(i));
        }
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.kind() == Kind.REF) {
          references.add(at);
        }
      }
    }
    return references;
  }

  /** Values that are newer than the analysis have the form that their type tells. */
  @Override
  public @Nullable Form formOf(Value value) {
    if (value instanceof Constant || value.id() >= forms.length) {
      Form form = library.formOf(value);
      Value source = value instanceof Instruction made ? made.refined() : null;
      return form != null || source == null ? form : formOf(value.unrefined());
    }
    return forms[value.id()];
  }

  /** Whether the value may be an object whose form is not known. */
  boolean isUnknown(Value value) {
    if (value instanceof Constant || value.id() >= forms.length) {
      return !value.type().isNull() && formOf(value) == null;
    }
    return unknown[value.id()];
  }

  /** The call in the table that a value is the result of, if any. */
  @Nullable Call callOf(Value value) {
    return value.id() < calls.length ? calls[value.id()] : null;
  }

  /** Gives every box the type that was proved for it. */
  void sharpenTypes() {
    for (Value value : references(function)) {
      Form form = formOf(value);
      if (form != null && form.role().isBox() && form.isInitialized()) {
        Type.Nullness nullness = nullable[value.id()] ? Type.Nullness.MAYBE : Type.Nullness.NEVER;
        value.setType(value.type().intersection(Type.object(form.type(), true, nullness)));
      }
    }
  }

  private void visit(Value value) {
    Form typed = library.formOf(value);
    Call call = callOf(value);
    if (value instanceof Parameter merge && merge.block().predecessorCount() > 0) {
      for (int i = 0; i < merge.block().predecessorCount(); i++) {
        flow(merge.block().predecessor(i).argument(merge.index()), merge, typed);
      }
    } else if (value instanceof Instruction made && made.refined() != null) {
      flow(Objects.requireNonNull(made.refined()), made, typed);
    } else if (value instanceof Instruction made && made.op() == Op.SELECT) {
      flow(made.operand(1), made, typed);
      flow(made.operand(2), made, typed);
    } else if (call != null && call.row().result() != null && typed == null) {
      int deciding = Math.max(0, call.row().givenSpecies());
      if (!isOpen(call.operand(deciding))) {
        meet(value, call.result(this));
      }
    } else {
      meet(value, typed);
      allowNull(value);
    }
  }

  /** Whether nothing but null has been found to reach a value so far. */
  private boolean isOpen(Value value) {
    return formOf(value) == null && !isUnknown(value);
  }

  private void flow(Value from, Value to, @Nullable Form typed) {
    if (typed != null || !isOpen(from)) {
      meet(to, typed != null ? typed : formOf(from));
    }
    if (from instanceof Constant ? from.type().isNull() : nullable[from.id()]) {
      allowNull(to);
    }
  }

  private void allowNull(Value value) {
    if (!nullable[value.id()] && !value.type().isNonNull()) {
      nullable[value.id()] = true;
      changed = true;
    }
  }

  /** Takes in that a value may have this form, or for null, any. */
  private void meet(Value value, @Nullable Form form) {
    int id = value.id();
    if (!unknown[id] && (form == null || form != forms[id])) {
      unknown[id] = form == null || forms[id] != null;
      forms[id] = unknown[id] ? null : form;
      changed = true;
    }
  }
}
