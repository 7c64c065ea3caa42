package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.internal.Implications;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.fold.Folding;
import dev.tenon.ir.fold.Inference;
import dev.tenon.ir.fold.Outcomes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the branches and guards above the current point have shown, during a walk down the dominator
 * tree: narrower types of values, and relations between pairs of them.
 *
 * <p>Facts are about unrefined values. Each value has a stack of them, and those from blocks that
 * the walk has left are popped when next looked at. A fact reaches other instructions' types only
 * through a refinement, which is made on demand at the point where the fact was learnt.
 */
final class Facts {
  private static final int MOST_RELATIONS_SEARCHED = 16;
  private static final int MOST_CONNECTIVES = 3;

  /** A value has this type from after the anchor, or from the block's start if there is none. */
  private static final class Fact {
    final Type type;
    final Block block;
    final @Nullable Instruction anchor;
    final @Nullable Fact older;
    @Nullable Value refinement;

    Fact(Type type, Block block, @Nullable Instruction anchor, @Nullable Fact older) {
      this.type = type;
      this.block = block;
      this.anchor = anchor;
      this.older = older;
    }
  }

  /** Comparing the value that holds this with another, of a lower id, has only these outcomes. */
  private record Relation(Value other, int outcomes, Block block, @Nullable Relation older) {}

  private final Builder builder;
  private final Dominators dominators;
  private @Nullable Fact[] facts;
  private @Nullable Relation[] relations;
  private Block block;

  Facts(Builder builder, Dominators dominators) {
    this.builder = builder;
    this.dominators = dominators;
    block = builder.function().entry();
    facts = new Fact[builder.function().valueCount() + 16];
    relations = new Relation[facts.length];
  }

  void enter(Block entered) {
    block = entered;
  }

  /** The value's type at the current point. */
  Type typeOf(Value value) {
    Fact fact = factAbout(value.unrefined());
    return fact == null ? value.type() : value.type().intersection(fact.type);
  }

  /** The type of a truth value at the current point. */
  Type decide(Value condition) {
    if (!condition.is(Op.CMP) || Inference.isSingle(condition.type())) {
      return typeOf(condition);
    }
    Instruction compare = (Instruction) condition;
    Value left = compare.operand(0);
    Value right = compare.operand(1);
    int possible =
        Outcomes.possible(typeOf(left), typeOf(right))
            & outcomes(left.unrefined(), right.unrefined());
    return Outcomes.decide(compare.attribute(Condition.class), left.kind(), possible);
  }

  /** The value itself, or a constant or refinement of it whose type says more. */
  Value refined(Value value) {
    Value root = value.unrefined();
    Fact fact = factAbout(root);
    if (fact == null || value.type().isWithin(fact.type) || !fact.type.isWithin(value.type())) {
      return value;
    }
    if (Inference.isSingle(fact.type)) {
      return builder.constant(value.kind(), fact.type.min());
    }
    Value refinement = fact.refinement;
    if (refinement == null) {
      Instruction place = fact.anchor == null ? fact.block.first() : fact.anchor.next();
      builder.before(Objects.requireNonNull(place));
      refinement = builder.append(Op.REFINE, fact.type, null, null, root);
      fact.refinement = refinement;
    }
    return refinement.current();
  }

  /** Narrows a refinement by the facts, or gives an earlier one that makes it needless. */
  @Nullable Value absorb(Instruction refinement) {
    Value operand = refinement.operand(0);
    Type known = typeOf(operand);
    Type claimed = refinement.type();
    if (!Folding.mayPinIndex(refinement) && known.isWithin(claimed)) {
      Value earlier = refined(operand);
      if (earlier.type().isWithin(claimed)) {
        return earlier;
      }
    }
    refinement.setType(known.intersection(claimed));
    return null;
  }

  /** Takes note of a guard's or a refinement's result. */
  void add(Instruction refinement) {
    Value root = refinement.unrefined();
    push(root, refinement.type(), refinement);
    Fact fact = factAbout(root);
    if (fact != null && fact.refinement == null && refinement.type().isWithin(fact.type)) {
      // An older fact also holds where this refinement does not dominate, so it is left alone.
      Fact here = new Fact(fact.type, block, refinement, fact);
      here.refinement = refinement;
      facts[root.id()] = here;
    }
  }

  /** Takes note of a condition's answer, from after a guard or from the current block's start. */
  void assume(Value condition, boolean truth, @Nullable Instruction guard) {
    assume(condition, truth, guard, MOST_CONNECTIVES);
  }

  private void assume(Value condition, boolean truth, @Nullable Instruction guard, int depth) {
    if (!condition.is(Op.CMP)) {
      push(condition.unrefined(), Inference.truth(truth), guard);
    }
    if (!(condition instanceof Instruction test)) {
      return;
    }
    switch (test.op()) {
      case CMP ->
          relate(test.operand(0), Implications.relation(test, truth), test.operand(1), guard);
      case INSTANCE_OF, HAS_CLASS -> {
        if (truth) {
          Type shown = Implications.passing(test);
          push(test.operand(0).unrefined(), typeOf(test.operand(0)).intersection(shown), guard);
        }
      }
      case XOR -> {
        if (depth > 0 && test.operand(1).is(1)) {
          assume(test.operand(0), !truth, guard, depth - 1);
        }
      }
      case AND, OR -> {
        if (depth > 0 && truth == (test.op() == Op.AND)) {
          assume(test.operand(0), truth, guard, depth - 1);
          assume(test.operand(1), truth, guard, depth - 1);
        }
      }
      default -> {}
    }
  }

  private void relate(Value left, Condition relation, Value right, @Nullable Instruction guard) {
    Type leftType = typeOf(left);
    Type rightType = typeOf(right);
    Value first = left.unrefined();
    Value second = right.unrefined();
    push(first, Implications.narrow(leftType, relation, rightType), guard);
    if (!(second instanceof Constant)) {
      push(second, Implications.narrow(rightType, relation.swapped(), leftType), guard);
    } else if (second.type().isNull()) {
      return; // The type says it all.
    }
    int outcomes = Outcomes.of(relation, left.kind()) & outcomes(first, second);
    boolean ordered = first.id() > second.id();
    Value holder = ordered ? first : second;
    makeRoomFor(holder);
    relations[holder.id()] =
        new Relation(
            ordered ? second : first,
            ordered ? outcomes : Outcomes.swapped(outcomes),
            block,
            relationsOf(holder));
  }

  private int outcomes(Value left, Value right) {
    boolean ordered = left.id() > right.id();
    Relation relation = relationsOf(ordered ? left : right);
    for (int i = 0; relation != null && i < MOST_RELATIONS_SEARCHED; i++) {
      if (relation.other() == (ordered ? right : left)) {
        return ordered ? relation.outcomes() : Outcomes.swapped(relation.outcomes());
      }
      relation = relation.older();
    }
    return Outcomes.all(left.kind());
  }

  /** Adds a fact unless it is known. */
  private void push(Value root, Type type, @Nullable Instruction anchor) {
    Fact older = factAbout(root);
    Type known = older == null ? root.type() : older.type;
    if (!(root instanceof Constant) && !known.isWithin(type)) {
      makeRoomFor(root);
      facts[root.id()] = new Fact(known.intersection(type), block, anchor, older);
    }
  }

  private @Nullable Fact factAbout(Value root) {
    Fact fact = root.id() < facts.length ? facts[root.id()] : null;
    while (fact != null && !dominators.dominates(fact.block, block)) {
      fact = fact.older;
      facts[root.id()] = fact;
    }
    return fact;
  }

  private @Nullable Relation relationsOf(Value root) {
    Relation relation = root.id() < relations.length ? relations[root.id()] : null;
    while (relation != null && !dominators.dominates(relation.block(), block)) {
      relation = relation.older();
      relations[root.id()] = relation;
    }
    return relation;
  }

  private void makeRoomFor(Value value) {
    if (value.id() >= facts.length) {
      facts = Arrays.copyOf(facts, value.id() * 3 / 2);
      relations = Arrays.copyOf(relations, facts.length);
    }
  }
}
