package dev.tenon.target.x86.select;

import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Access;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.Packed.Form;
import dev.tenon.target.x86.asm.PackedAssembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.emit.Emitter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes the machine instructions for the {@link Term}s of one IR instruction.
 *
 * <p>This is where SSE differs from AVX. It overwrites an instruction's first input, and its whole
 * vectors in memory must be aligned, which neither arrays nor stack slots are known to be.
 */
final class Terms {
  private final Selection selection;
  private final Features features;
  private final Instruction root;

  Terms(Selection selection, Features features, Instruction root) {
    this.selection = selection;
    this.features = features;
    this.root = root;
  }

  Features features() {
    return features;
  }

  /** Starts the next machine instruction. The terms that it uses must be made before. */
  Draft draft() {
    return new Draft(selection, features, root);
  }

  /** The machine value of the instruction being selected. */
  int result() {
    return selection.result(root);
  }

  int newValue(MachineType type) {
    return selection.newValue(type);
  }

  boolean isSingle(Value value) {
    return selection.uses().isSingle(value);
  }

  /** Makes a term the result of the instruction being selected. */
  void define(Term given) {
    Term term = given.viewed();
    if (term.op != null) {
      step(term, term.op, result());
    } else {
      int input = make(term);
      Draft draft = draft();
      draft.defReusing(draft.use(input));
    }
  }

  /** The machine value of a term, whose instructions are added the first time. */
  int make(Term term) {
    return make(term, MachineType.ofVector(term.viewed().bytes));
  }

  /** As {@link #make(Term)}, for an instruction whose result has this type. */
  int make(Term given, MachineType type) {
    Term term = given.viewed();
    if (term.machineValue != Term.UNMADE) {
      return term.machineValue;
    }
    if (term.op != null) {
      term.machineValue = newValue(type);
      step(term, term.op, term.machineValue);
    } else if (term.constant != null) {
      term.machineValue = selection.constant(term.constant);
    } else {
      Value value = Objects.requireNonNull(term.value);
      while (startsWithOperand(value)) {
        value = ((Instruction) value).operand(0);
      }
      term.machineValue = selection.use(value);
    }
    return term.machineValue;
  }

  /** The load that can stand for a term in its user, or null. */
  @Nullable Instruction foldedLoad(Term given) {
    Term term = given.viewed();
    Value value = term.value;
    if (value == null
        || term.bytesRead == 0
        || (term.bytesRead >= Register.XMM_BYTES && !features.avx())) {
      return null;
    }
    while (startsWithOperand(value) && isSingle(value)) {
      value = ((Instruction) value).operand(0);
    }
    Instruction load = selection.foldableLoad(value);
    if (load == null) {
      return null;
    }
    int size = load.attribute(Access.class).storage().bytes() * Math.max(1, load.kind().lanes());
    return size >= term.bytesRead ? load : null;
  }

  /** Whether the value is in the low bytes of its operand's register. */
  private static boolean startsWithOperand(Value value) {
    return value instanceof Instruction step
        && (step.op() == Op.REINTERPRET
            || (step.op() == Op.PART && step.attribute(Integer.class) == 0));
  }

  private void step(Term term, Packed op, int result) {
    if (!features.sse42() && !op.isInSse2()) {
      throw new IllegalStateException(root + " takes " + op + ", which SSE2 lacks");
    }
    Form form = op.form();
    Term[] inputs = term.inputs;
    if (term.commutes && foldedLoad(inputs[0]) != null && foldedLoad(inputs[1]) == null) {
      inputs = new Term[] {inputs[1], inputs[0]};
    }
    int flexible = flexibleInput(form);
    Instruction load = flexible < 0 ? null : foldedLoad(inputs[flexible]);
    int[] values = new int[inputs.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = i == flexible && load != null ? Term.UNMADE : make(inputs[i]);
    }

    Draft draft = draft();
    Source[] sources = new Source[values.length];
    for (int i = 0; i < values.length; i++) {
      if (i == flexible && load != null) {
        sources[i] = Addressing.of(draft, load);
      } else {
        sources[i] =
            i == flexible && features.avx() ? draft.useAny(values[i]) : draft.use(values[i]);
      }
    }
    boolean twoAddress = form == Form.BINARY || form == Form.BINARY_IMMEDIATE || form == Form.SHIFT;
    Slot output;
    if (form == Form.TERNARY || form == Form.TERNARY_IMMEDIATE || (twoAddress && !features.avx())) {
      output = (Slot) sources[0];
      if (term.commutes && sources[1] instanceof Slot second) {
        draft.machine().commutative(output.index(), second.index());
      }
      draft.machine().defReusing(result, output.index());
    } else {
      output = draft.def(result);
    }
    draft.writes(out -> write(out, term, op, output.register(), sources));
  }

  /** Which input may be in memory, or -1. */
  private static int flexibleInput(Form form) {
    return switch (form) {
      case UNARY, UNARY_IMMEDIATE -> 0;
      case BINARY, BINARY_IMMEDIATE, BLEND -> 1;
      case TERNARY, TERNARY_IMMEDIATE -> 2;
      case SHIFT, STORE, EXTRACT, MASKED_STORE, GATHER -> -1;
    };
  }

  private static void write(Emitter out, Term term, Packed op, Register result, Source[] inputs) {
    PackedAssembler asm = out.asm().packed(term.bytes);
    Operand first = inputs[0].resolve(out);
    switch (op.form()) {
      case UNARY -> asm.unary(op, result, first);
      case UNARY_IMMEDIATE, SHIFT -> asm.unary(op, result, first, term.immediate);
      case BINARY -> asm.binary(op, result, (Register) first, inputs[1].resolve(out));
      case BINARY_IMMEDIATE ->
          asm.binary(op, result, (Register) first, inputs[1].resolve(out), term.immediate);
      case TERNARY -> asm.binary(op, result, ((Slot) inputs[1]).register(), inputs[2].resolve(out));
      case TERNARY_IMMEDIATE ->
          asm.binary(
              op, result, ((Slot) inputs[1]).register(), inputs[2].resolve(out), term.immediate);
      case BLEND ->
          asm.blend(
              op, result, (Register) first, inputs[1].resolve(out), ((Slot) inputs[2]).register());
      case STORE -> asm.store(op, result, (Register) first);
      case EXTRACT -> asm.extract(op, result, (Register) first, term.immediate);
      case MASKED_STORE, GATHER -> throw new IllegalArgumentException(op + " is no term");
    }
  }
}
