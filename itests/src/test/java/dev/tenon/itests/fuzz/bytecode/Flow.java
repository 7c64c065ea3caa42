package dev.tenon.itests.fuzz.bytecode;

import dev.tenon.itests.fuzz.Choices;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes a method's control flow, from top to bottom and with no regard for structure.
 *
 * <p>Any statement may make a {@link Target}, bind one, jump to one, or start or end an exception
 * range. A jump first brings the frame into the target's shape. Irreducible cycles, shared headers
 * and handlers that cover themselves all come of that. Only locks and subroutines nest.
 *
 * <p>The code ends because every cycle burns fuel: a backward jump is not taken without it, and a
 * handler leaves its scope once the fuel is overdrawn.
 */
final class Flow {
  /** How many ranks of exception ranges each level of nesting has. Its lowest is for unlocking. */
  static final int RANKS = 4;

  private static final int MAX_DEPTH = 3;
  private static final int PART = 12;
  private static final int OVERDRAFT = -40;
  private static final List<String> CAUGHT =
      List.of(
          "Throwable",
          "RuntimeException",
          "Exception",
          "ArithmeticException",
          "NullPointerException",
          "IndexOutOfBoundsException",
          "IllegalStateException");

  /** The method's body, a subroutine's or a locked region, with the targets inside it. */
  private static final class Scope {
    final List<Target> bound = new ArrayList<>();
    final List<Target> pending = new ArrayList<>();
    final List<Subroutine> subroutines = new ArrayList<>();

    /** Its own end, and then the ends of the scopes around it, as far as no lock is in the way. */
    final List<Target> ends = new ArrayList<>();

    int depth;
    boolean locked;
  }

  /** It comes back with the operands that it got, and with the locals of {@code exit}. */
  private record Subroutine(Target entry, Frame exit, BitSet written) {}

  private final Emitter out;
  private final CodeBuilder code;
  private final Choices choices;
  private final Values values;
  private final Steps steps;
  private final boolean hasSubroutines;
  private final boolean hidesAddresses;
  private Scope scope = new Scope();
  private int line;

  Flow(Emitter out, List<DirectMethodHandleDesc> callees) {
    this.out = out;
    this.code = out.code;
    this.choices = out.choices;
    this.values = new Values(out);
    this.steps = new Steps(out, values, callees);
    this.hasSubroutines = choices.chance(40);
    this.hidesAddresses = choices.chance(25);
  }

  /** Writes about so many statements, and leaves the result in the checksum. */
  void body(int statements) {
    scope.ends.add(new Target(code.newLabel(), new Frame()));
    fill(statements);
  }

  private void fill(int statements) {
    // In parts, so that an early stop seldom leaves the whole scope nearly empty.
    for (int left = statements; left > 0; left -= PART) {
      int usual = Math.min(left, PART);
      choices.repeat("statement", usual, 2 * usual, this::statement);
    }
    while (!scope.pending.isEmpty()) {
      bindPending(scope.pending.getFirst());
    }
    List.copyOf(out.frame.locals.keySet()).forEach(out::foldLocal);
    conform(scope.ends.getFirst().frame());
    out.close(range -> range.rank() > scope.depth * RANKS);
    out.bind(scope.ends.getFirst());
  }

  private void statement() {
    code.lineNumber(++line);
    int nests = scope.depth < MAX_DEPTH ? 1 : 0;
    int calls = hasSubroutines && !scope.locked ? 1 : 0;
    switch (choices.weighted(
        50,
        5,
        7,
        10 * scope.pending.size(),
        scope.bound.isEmpty() ? 0 : 9,
        2,
        5,
        out.open.isEmpty() ? 0 : 2,
        2,
        2 * nests,
        4 * calls * nests,
        scope.subroutines.isEmpty() ? 0 : 6)) {
      case 0 -> steps.any();
      case 1 -> header();
      case 2 -> jumpForward();
      case 3 -> bindPending(choices.pick(scope.pending));
      case 4 -> jumpBack(choices.pick(scope.bound));
      case 5 -> jumpByKey();
      case 6 -> cover();
      case 7 -> uncover();
      case 8 -> leave();
      case 9 -> lock();
      case 10 -> call(defineSubroutine());
      default -> call(choices.pick(scope.subroutines));
    }
  }

  /** A target for the present frame, perhaps less a local, which paths may then use differently. */
  private Target target(List<Type> operands) {
    Frame frame = out.frame.withStack(operands);
    if (!frame.locals.isEmpty() && choices.chance(30)) {
      frame.locals.remove(choices.pick(List.copyOf(frame.locals.keySet())));
    }
    return new Target(code.newLabel(), frame);
  }

  private Target pendingTarget(List<Type> operands) {
    Target target = target(operands);
    scope.pending.add(target);
    return target;
  }

  /** Only a header with no operands can be entered by on-stack replacement. */
  private void header() {
    if (!choices.chance(40)) {
      out.foldDownTo(0);
    }
    bind(target(out.frame.stack));
  }

  private void bindPending(Target target) {
    scope.pending.remove(target);
    if (choices.chance(target.canHandle() ? 70 : 30) && choices.chance(90)) {
      Target after = pendingTarget(out.frame.stack);
      code.branch(choices.chance(15) ? Opcode.GOTO_W : Opcode.GOTO, after.label());
    } else {
      conform(target.frame());
    }
    bind(target);
  }

  private void bind(Target target) {
    out.bind(target);
    scope.bound.add(target);
    if (target.canHandle()) {
      Label stay = code.newLabel();
      code.iinc(Emitter.FUEL, -4).iload(Emitter.FUEL).loadConstant(OVERDRAFT).if_icmpgt(stay);
      detour(scope.ends.getFirst(), stay);
    }
  }

  /** Jumps to the target, and goes on at a label that was jumped to with the present frame. */
  private void detour(Target target, Label resumption) {
    Frame before = out.frame.copy();
    conform(target.frame());
    code.goto_(target.label());
    out.bind(new Target(resumption, before));
  }

  private void jumpForward() {
    Target target =
        scope.pending.isEmpty() || !choices.chance(35)
            ? pendingTarget(out.frame.stack)
            : choices.pick(scope.pending);
    conform(target.frame());
    values.branch(target.label());
  }

  private void jumpBack(Target target) {
    conform(target.frame());
    Label onward = burnFuel();
    if (choices.chance(30)) {
      values.branch(target.label());
    } else {
      int mask = choices.pick(List.of(3, 7, 15, 31));
      code.iload(Emitter.FUEL).loadConstant(mask).iand().ifne(target.label());
    }
    code.labelBinding(onward);
  }

  /** The label that is jumped to if there is no fuel. */
  private Label burnFuel() {
    Label empty = code.newLabel();
    code.iinc(Emitter.FUEL, -1).iload(Emitter.FUEL).ifle(empty);
    return empty;
  }

  private void jumpByKey() {
    if (!scope.bound.isEmpty() && choices.chance(70)) {
      conform(choices.pick(scope.bound).frame());
    }
    Target fresh = pendingTarget(out.frame.stack);
    Label onward = burnFuel();
    List<Label> labels = new ArrayList<>(List.of(onward));
    Stream.concat(scope.pending.stream(), scope.bound.stream())
        .filter(target -> out.frame.fits(target.frame()))
        .forEach(target -> labels.add(target.label()));
    int first = choices.pick(List.of(0, 1, -2, Integer.MIN_VALUE, Integer.MAX_VALUE - 6));
    int stride = first > 1 ? 1 : choices.pick(List.of(1, 1, 2, 1000));
    List<SwitchCase> cases = new ArrayList<>(List.of(SwitchCase.of(first, fresh.label())));
    choices.repeat(
        "case",
        4,
        5,
        () -> cases.add(SwitchCase.of(first + cases.size() * stride, choices.pick(labels))));
    values.any(Type.INT);
    if (choices.chance(70)) {
      code.loadConstant(7).iand().loadConstant(first).iadd();
    }
    if (stride <= 2 && choices.chance(60)) {
      code.tableswitch(first, cases.getLast().caseValue(), choices.pick(labels), cases);
    } else {
      code.lookupswitch(choices.pick(labels), cases);
    }
    code.labelBinding(onward);
  }

  private void cover() {
    List<Target> handlers =
        Stream.concat(scope.pending.stream(), scope.bound.stream())
            .filter(Target::canHandle)
            .toList();
    Target handler =
        handlers.isEmpty() || !choices.chance(50)
            ? pendingTarget(List.of(Type.THROWABLE))
            : choices.pick(handlers);
    conform(handler.frame().withStack(out.frame.stack));
    Optional<ClassDesc> caught =
        choices.chance(60)
            ? Optional.of(ClassDesc.of("java.lang." + choices.pick(CAUGHT)))
            : Optional.empty();
    out.cover(handler, caught, scope.depth * RANKS + choices.between(1, RANKS - 1));
  }

  private void uncover() {
    Emitter.Range chosen = choices.pick(out.open);
    out.close(range -> range.equals(chosen) && range.rank() % RANKS > 0);
  }

  /** On some condition, throws or goes to the end of a scope. */
  private void leave() {
    Label stay = code.newLabel();
    if (!choices.chance(20)) {
      code.iload(Emitter.LATE).ifeq(stay);
    }
    values.branch(stay);
    if (choices.chance(out.open.isEmpty() ? 20 : 70)) {
      values.any(Type.THROWABLE);
      code.athrow().labelBinding(stay);
    } else {
      detour(choices.pick(scope.ends), stay);
    }
  }

  private void lock() {
    int slot = Emitter.NESTING + scope.depth;
    if (choices.chance(50)) {
      values.newCell(_ -> values.leaf(Type.INT));
    } else {
      code.getstatic(Type.CELL.descriptor, "ROOT", Type.CELL.descriptor);
    }
    code.dup().astore(slot).monitorenter();
    Target unlock = new Target(code.newLabel(), new Frame());
    out.cover(unlock, Optional.empty(), (scope.depth + 1) * RANKS);
    nest(target(out.frame.stack), true);
    code.aload(slot).monitorexit();
    out.close(range -> range.handler().equals(unlock));
    Label done = code.newLabel();
    code.goto_(done).labelBinding(unlock.label()).aload(slot).monitorexit().athrow();
    code.labelBinding(done);
  }

  private Subroutine defineSubroutine() {
    int slot = Emitter.NESTING + scope.depth;
    Target after = new Target(code.newLabel(), out.frame.copy());
    Target entry = target(out.frame.stack);
    BitSet writtenOutside = out.written;
    out.written = new BitSet();
    // The verifier would take a handler that both share for a part of the subroutine.
    out.close(_ -> true);
    code.goto_(after.label());
    out.bind(entry);
    if (hidesAddresses && choices.chance(60)) {
      values.leaf(Type.INT);
      code.swap().dup().astore(slot).pop2();
    } else {
      code.astore(slot);
    }
    Target exit = target(out.frame.stack);
    nest(exit, false);
    code.with(RetInstruction.of(choices.chance(20) ? Opcode.RET_W : Opcode.RET, slot));
    Subroutine subroutine = new Subroutine(entry, exit.frame(), out.written);
    out.written = writtenOutside;
    out.bind(after);
    scope.subroutines.add(subroutine);
    return subroutine;
  }

  /** The locals that the subroutine leaves alone keep their types, which differ among callers. */
  private void call(Subroutine subroutine) {
    conform(subroutine.entry().frame());
    Frame after = out.frame.copy();
    subroutine.written().stream().forEach(after::clobber);
    after.locals.putAll(subroutine.exit().locals);
    out.written.or(subroutine.written());
    out.become(after);
    code.with(
        JsrInstruction.of(
            choices.chance(20) ? Opcode.JSR_W : Opcode.JSR, subroutine.entry().label()));
  }

  private void nest(Target end, boolean locks) {
    Scope outer = scope;
    scope = new Scope();
    scope.depth = outer.depth + 1;
    scope.locked = locks || outer.locked;
    scope.ends.add(end);
    if (!locks) {
      scope.ends.addAll(outer.ends);
    }
    fill(7 - scope.depth);
    scope = outer;
  }

  /** Makes the frame fit another, keeping what it can. This cannot throw. */
  private void conform(Frame wanted) {
    wanted.locals.forEach(
        (slot, type) -> {
          if (out.frame.locals.get(slot) != type) {
            pushLeaf(type);
            out.store(slot);
          }
        });
    int kept = 0;
    while (kept < Math.min(wanted.stack.size(), out.frame.stack.size())
        && wanted.stack.get(kept) == out.frame.stack.get(kept)) {
      kept++;
    }
    out.foldDownTo(kept);
    wanted.stack.subList(kept, wanted.stack.size()).forEach(this::pushLeaf);
  }

  private void pushLeaf(Type type) {
    values.leaf(type);
    out.frame.stack.add(type);
  }
}
