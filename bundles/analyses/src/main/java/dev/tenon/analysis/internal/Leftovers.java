package dev.tenon.analysis.internal;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.Loops;
import dev.tenon.explain.Leftover;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.plugin.Context;
import java.lang.classfile.Opcode;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Remarks on the checks, allocations, divisions and locks that all the phases have left. A host's
 * lowering calls it first.
 *
 * <p>The copies of one bytecode, as in an unrolled loop, make one remark. A null check outside
 * loops makes none: there are many, and nearly all are made by the access itself.
 */
public final class Leftovers {
  private record Subject(Position position, Object what) {
    // Spelt out because generated record methods are slow to link and slow in C1's code.
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Subject other
          && what.equals(other.what)
          && position.equals(other.position);
    }

    @Override
    public int hashCode() {
      return position.hashCode();
    }
  }

  /** The first copy of a subject, and how often all of them run. */
  private static final class Copies {
    final Instruction first;
    double frequency;

    Copies(Instruction first) {
      this.first = first;
    }
  }

  private final Function function;
  private final Context context;
  private final Map<Subject, Copies> found = new LinkedHashMap<>();

  /** For each allocation, the first instruction that lets its object out. */
  private final IdentityHashMap<Value, Instruction> escapes = new IdentityHashMap<>(4);

  private final Loops loops;
  private @Nullable Frequencies frequencies;

  private Leftovers(Function function, Context context) {
    this.function = function;
    this.context = context;
    loops = new Loops(function);
  }

  /** Does nothing unless somebody reads remarks. */
  public static void remark(Function function, Context context) {
    if (context.remarking()) {
      new Leftovers(function, context).run();
    }
  }

  /** Why an instruction needs its operand as a real object, or null if its op is not known to. */
  public static @Nullable String need(Instruction user) {
    return switch (user.op()) {
      case INVOKE ->
          "it is passed to "
              + user.attribute(Invocation.class).method().fullName()
              + ", which is not inlined";
      case RETURN -> "it is returned";
      case UNWIND -> "it is thrown";
      case FIELD_SET -> {
        JavaField field = user.attribute(JavaField.class);
        yield "it is stored in the field " + field.holder().name() + "::" + field.name();
      }
      case ARRAY_SET, CAN_STORE -> "it is stored in an array";
      default -> null;
    };
  }

  private void run() {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        visit(at);
      }
    }
    found.forEach(this::tell);
  }

  private double frequencyOf(Block block) {
    frequencies = frequencies == null ? new Frequencies(function, loops) : frequencies;
    return frequencies.of(block);
  }

  private void visit(Instruction at) {
    Op op = at.op();
    if (op == Op.GUARD) {
      Trap trap = at.attribute(Trap.class);
      Position bet = trap.speculation();
      check(at, trap.reason(), bet == null ? at.position() : bet);
    } else if (op == Op.BRANCH) {
      Trap.Reason reason = checkedBy(at);
      if (reason != null) {
        check(at, reason, at.position());
      }
    } else if (isAllocation(op)) {
      add(at, at.position(), at.attribute(JavaClass.class));
    } else if (op == Op.LOCK || (isDivision(op) && !(at.operand(1) instanceof Constant))) {
      add(at, at.position(), op);
    } else if (op == Op.FIELD_SET || op == Op.ARRAY_SET) {
      noteEscape(at.operand(at.operandCount() - 1), at);
    } else if (op == Op.INVOKE || op == Op.RETURN || op == Op.UNWIND) {
      for (int i = 0; i < at.operandCount(); i++) {
        noteEscape(at.operand(i), at);
      }
    }
  }

  private static boolean isDivision(Op op) {
    return op == Op.DIV || op == Op.REM || op == Op.UDIV || op == Op.UREM;
  }

  private static boolean isAllocation(Op op) {
    return op == Op.NEW || op == Op.NEW_ARRAY || op == Op.NEW_MULTI_ARRAY || op == Op.BOX;
  }

  private void noteEscape(Value value, Instruction user) {
    if (value.unrefined() instanceof Instruction made && isAllocation(made.op())) {
      escapes.putIfAbsent(made, user);
    }
  }

  private void check(Instruction at, Trap.Reason reason, @Nullable Position position) {
    if (reason == Trap.Reason.NULL_CHECK ? loops.of(at.block()) != null : usual(reason) != null) {
      add(at, position, reason);
    }
  }

  private void add(Instruction at, @Nullable Position position, Object what) {
    if (position != null) {
      Subject subject = new Subject(position, what);
      Copies copies = found.get(subject);
      if (copies == null) {
        copies = new Copies(at);
        found.put(subject, copies);
      }
      copies.frequency += frequencyOf(at.block());
    }
  }

  /**
   * The check of Java's that a branch makes. It has a rare edge, and is no branch of the source.
   */
  private static Trap.@Nullable Reason checkedBy(Instruction branch) {
    Position position = branch.position();
    if (position == null
        || Math.min(branch.edge(0).probability(), branch.edge(1).probability()) != Builder.RARE
        || !(branch.operand(0) instanceof Instruction test)) {
      return null;
    }
    Bytecode code = position.method().bytecode();
    int opcode = code == null || position.bci() < 0 ? -1 : code.bytes()[position.bci()] & 0xff;
    boolean compares = test.op() == Op.CMP;
    if (opcode == Opcode.CHECKCAST.bytecode()) {
      return compares ? null : Trap.Reason.CAST_CHECK;
    } else if (isAmong(opcode, Opcode.IDIV, Opcode.LREM)) {
      return Trap.Reason.ZERO_CHECK;
    } else if (compares && test.operand(0).kind() == Kind.REF) {
      boolean written =
          isAmong(opcode, Opcode.IF_ACMPEQ, Opcode.IF_ACMPNE)
              || isAmong(opcode, Opcode.IFNULL, Opcode.IFNONNULL);
      return written ? null : Trap.Reason.NULL_CHECK;
    } else if (isAmong(opcode, Opcode.IALOAD, Opcode.SALOAD)
        || isAmong(opcode, Opcode.IASTORE, Opcode.SASTORE)) {
      boolean orders = compares && Comparison.isUnsigned(test.attribute(Condition.class));
      return orders
          ? Trap.Reason.RANGE_CHECK
          : test.is(Op.CAN_STORE) ? Trap.Reason.STORE_CHECK : null;
    }
    return null;
  }

  private static boolean isAmong(int opcode, Opcode first, Opcode last) {
    return opcode >= first.bytecode() && opcode <= last.bytecode();
  }

  private void tell(Subject subject, Copies copies) {
    Position position = subject.position();
    Remark.Kind kind = Remark.Kind.SLOW_OPERATION;
    String message =
        subject.what() == Op.LOCK ? "takes a lock" : "divides by a number that is no constant";
    if (subject.what() instanceof JavaClass type) {
      kind = Remark.Kind.ALLOCATION_LEFT;
      message = allocation(copies.first, type, position);
    } else if (subject.what() instanceof Trap.Reason reason) {
      kind = Remark.Kind.CHECK_LEFT;
      message = Objects.requireNonNull(usual(reason));
      if (reason == Trap.Reason.RANGE_CHECK) {
        String rare = context.reasonFor(Leftover.VERSIONED_CHECK, position);
        String given = rare == null ? context.reasonFor(Leftover.RANGE_CHECK, position) : rare;
        kind = rare == null ? kind : Remark.Kind.CHECK_REMOVED;
        message = given == null ? message : "range check stays: ".concat(given);
      }
    }
    context.remark(new Remark(kind, position, message, copies.frequency));
  }

  /** What is said of a check that no phase has given a reason for. Null if it is no check. */
  private static @Nullable String usual(Trap.Reason reason) {
    return switch (reason) {
      case NULL_CHECK -> "null check stays in a loop: the value may be null";
      case RANGE_CHECK -> "range check stays: nothing shows that the index is within bounds";
      case CAST_CHECK -> "type check stays: the object may be of another class";
      case STORE_CHECK -> "array store check stays: the array's exact class is not known";
      case ZERO_CHECK -> "zero check stays: the divisor may be 0";
      case SIZE_CHECK -> "size check stays: the length may be negative";
      default -> null;
    };
  }

  private String allocation(Instruction made, JavaClass type, Position position) {
    String given = context.reasonFor(Leftover.ALLOCATION, position);
    Instruction escape = escapes.get(made);
    String why = Objects.requireNonNullElse(given, "it may outlive the method");
    if (escape != null) {
      why = given == null ? Objects.requireNonNull(need(escape)) : given + "; " + need(escape);
    }
    String what = made.op() == Op.BOX ? "boxes a number as " : "allocates ";
    return what + type.name() + ": " + why;
  }
}
