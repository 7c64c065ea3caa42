package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copy;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hoists the checks that are branches, where no guard can take their place. They are tried in front
 * of a copy that lacks them, and if one fails the loop runs as it was.
 *
 * <pre>
 * loop { check(m != null); check(i &lt; m.length); row = m[i]; check(row != null); body }
 *   =>   if (m != null &amp;&amp; i &lt; m.length &amp;&amp; (row = m[i]) != null) loop { body } else the original
 * </pre>
 *
 * It takes null checks from anywhere in a nest, and other checks and reads only from the blocks
 * that every iteration runs. Nothing tells which test a refinement rests on, so none is taken
 * along: each read in front gets tests of its own.
 */
final class CheckVersioning implements Transformation {
  /** A branch is a check if one of its ways is this rare. */
  private static final double MOST_FAILURES = 1e-4;

  private final CanonicalLoop loop;

  /** What could be computed in front, each after its operands, and the checks among them. */
  private final List<Instruction> invariant = new ArrayList<>();

  private final BitSet isInvariant = new BitSet();
  private final BitSet isWanted = new BitSet();
  private final IdentityHashMap<Value, Value> inFront = new IdentityHashMap<>();
  private final Set<Value> tested = new HashSet<>();
  private int checks;

  private CheckVersioning(CanonicalLoop loop) {
    this.loop = loop;
  }

  /** Null if the loop has no such check. */
  static @Nullable CheckVersioning of(CanonicalLoop loop, Overview overview) {
    CheckVersioning versioning = new CheckVersioning(loop);
    Set<Block> spine = new HashSet<>(loop.spine());
    for (Block block : loop.header().function().blocks()) {
      for (Instruction at = loop.contains(block) ? block.first() : null;
          at != null;
          at = at.next()) {
        versioning.consider(at, spine.contains(block), overview);
      }
    }
    return versioning.checks == 0 ? null : versioning;
  }

  CanonicalLoop loop() {
    return loop;
  }

  private void consider(Instruction at, boolean always, Overview overview) {
    for (int i = 0; i < at.operandCount(); i++) {
      Value operand = source(at.operand(i));
      if (!loop.isInvariant(operand) && !isInvariant.get(operand.id())) {
        return;
      }
    }
    boolean isRead = at.op() == Op.ARRAY_GET || at.op() == Op.FIELD_GET;
    boolean taken =
        switch (at.op()) {
          case BRANCH -> isCheck(at) && (always || isNullCheck(at));
          case ARRAY_LENGTH -> elementOf(at) != null;
          case ARRAY_GET, FIELD_GET ->
              always && overview.readsUnchanged(loop, at) && followsFromSource(at);
          default -> at.effect() == Effect.NONE && (at.op() == Op.CMP || takesNoObject(at));
        };
    if (taken) {
      invariant.add(at);
      isInvariant.set(at.id());
      isWanted.set(at.id(), isRead || at.op() == Op.BRANCH);
      checks += at.op() == Op.BRANCH ? 1 : 0;
    }
  }

  /** The value without the refinements that it gets inside the loop. */
  private Value source(Value value) {
    Value source = value;
    while (!loop.isInvariant(source) && source.is(Op.REFINE)) {
      source = ((Instruction) source).operand(0);
    }
    return source;
  }

  private static boolean isCheck(Instruction branch) {
    return !(branch.operand(0) instanceof Constant)
        && Math.min(branch.edge(0).probability(), branch.edge(1).probability()) <= MOST_FAILURES;
  }

  private static boolean passesIfTrue(Instruction check) {
    return check.edge(0).probability() > check.edge(1).probability();
  }

  private static boolean isNullCheck(Instruction check) {
    return check.operand(0) instanceof Instruction test
        && test.op() == Op.CMP
        && test.operand(1).type().isNull()
        && passesIfTrue(check) == (test.attribute() == Condition.NE);
  }

  private static boolean takesNoObject(Instruction at) {
    return Stream.of(at.operands()).noneMatch(operand -> operand.kind().isReference());
  }

  private @Nullable JavaClass elementOf(Instruction access) {
    JavaClass bound = source(access.operand(0)).type().bound();
    return bound == null ? null : bound.component();
  }

  /** Whether the read, and its type, owe nothing to a cast in the loop. */
  private boolean followsFromSource(Instruction read) {
    if (read.op() == Op.ARRAY_GET) {
      JavaClass element = elementOf(read);
      return element != null && Type.declared(element.storage(), element).isWithin(read.type());
    }
    JavaField field = read.attribute(JavaField.class);
    JavaClass bound = field.isStatic() ? null : source(read.operand(0)).type().bound();
    return bound != null
        && bound.isSubtypeOf(field.holder())
        && Type.declared(field.storage(), field.type()).isWithin(read.type());
  }

  @Override
  public int copies() {
    return 1;
  }

  @Override
  public String outcome() {
    return "versioned on its invariant checks";
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    for (Instruction at : invariant.reversed()) {
      for (int i = 0; isWanted.get(at.id()) && i < at.operandCount(); i++) {
        isWanted.set(source(at.operand(i)).id());
      }
    }
    Fragment fragment = copying.open(loop);
    Copy copy = fragment.copy();
    Consumer<Value> require =
        condition -> {
          if (tested.add(condition)) {
            builder.leaveIf(
                builder.not(condition), Builder.RARE, loop.header(), fragment.entryArguments());
          }
        };
    for (Instruction at : invariant) {
      if (isWanted.get(at.id())) {
        buildInFront(at, copy, builder, require);
      }
    }
    inFront.forEach(
        (original, value) -> {
          if (original.kind() == Kind.REF || isRead(original)) {
            copy.substitute(original, value);
          }
        });
    copy.whole(fragment.entryArguments());
  }

  private static boolean isRead(Value value) {
    return value.is(Op.ARRAY_LENGTH) || value.is(Op.ARRAY_GET) || value.is(Op.FIELD_GET);
  }

  private void buildInFront(Instruction at, Copy copy, Builder builder, Consumer<Value> require) {
    if (at.op() == Op.BRANCH) {
      Value condition = front(at.operand(0));
      if (isNullCheck(at)) {
        requirePresent(((Instruction) at.operand(0)).operand(0), builder, require);
      } else {
        require.accept(passesIfTrue(at) ? condition : builder.not(condition));
      }
      copy.assume(at.operand(0), passesIfTrue(at));
      return;
    }
    if (isRead(at)) {
      requirePresent(at.operand(0), builder, require);
    }
    Value[] operands = at.operands();
    Arrays.setAll(operands, i -> front(at.operand(i)));
    if (at.op() == Op.ARRAY_GET) {
      Value length = builder.emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, operands[0]);
      require.accept(builder.compare(Condition.ULT, operands[1], length));
      operands[1] = builder.refine(operands[1], Type.INDEX);
    }
    Type type =
        at.op() == Op.ARRAY_LENGTH ? Type.LENGTH : isRead(at) ? at.type() : Type.of(at.kind());
    inFront.put(at, builder.emit(at.op(), type, at.attribute(), null, operands));
  }

  private Value front(Value value) {
    Value source = source(value);
    return inFront.getOrDefault(source, source);
  }

  private void requirePresent(Value reference, Builder builder, Consumer<Value> require) {
    Value object = front(reference);
    if (!object.type().isNonNull()) {
      require.accept(builder.compare(Condition.NE, object, 0));
      if (!(object instanceof Constant)) {
        inFront.put(source(reference), builder.refine(object, Type.NON_NULL));
      }
    }
  }
}
