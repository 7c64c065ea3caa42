package dev.tenon.phase.values;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What one walk over the function knows regardless of the path: what each of the function's values
 * stands for, and the edits so far. It leaves the IR as it is.
 */
final class Trial {
  final Flow flow;
  final Function function;
  final Policy policy;
  final Edits edits;

  private final StandIns standIns;

  /** By value id: the object that it refers to, or else the value that replaces it. */
  private @Nullable Tracked[] objects;

  private final @Nullable Value[] replacements;
  private long workLeft;

  Trial(Flow flow, Policy policy, StandIns standIns) {
    this.flow = flow;
    this.function = flow.function;
    this.policy = policy;
    this.standIns = standIns;
    edits = new Edits(function);
    objects = new Tracked[function.valueCount()];
    replacements = new Value[function.valueCount()];
    workLeft = flow.budget();
    standIns.startTrial();
  }

  void spend(int steps) {
    workLeft -= steps;
  }

  boolean isExhausted() {
    return workLeft < 0;
  }

  Value standIn(Type type) {
    return standIns.of(type);
  }

  /** A new identity, with a value as its name. */
  Tracked track(Value name, Origin origin) {
    Tracked object = new Tracked(name, origin);
    alias(name, object);
    return object;
  }

  /** Notes that the value refers to the object wherever it is used. */
  void alias(Value value, Tracked object) {
    if (value.id() >= objects.length) {
      objects = Arrays.copyOf(objects, 2 * value.id());
    }
    objects[value.id()] = object;
  }

  @Nullable Tracked objectOf(Value value) {
    return value.id() < objects.length ? objects[value.id()] : null;
  }

  /** Has an instruction give way to a value that is no tracked object. */
  void replace(Instruction instruction, Value value) {
    replacements[instruction.id()] = value;
    edits.add(() -> instruction.replaceWith(value));
    edits.remove(instruction);
  }

  /** The value, or the one that is going to replace it. */
  Value resolve(Value value) {
    Value replacement = value.id() < replacements.length ? replacements[value.id()] : null;
    return replacement == null ? value : replacement;
  }

  /** The constant that a value is going to be, behind any guards and refinements. */
  @Nullable Constant constantOf(Value value) {
    return resolve(resolve(value).unrefined()) instanceof Constant constant ? constant : null;
  }
}
