package dev.tenon.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Brings several paths together, each with a value or all without. A block and a parameter are made
 * only if they turn out to be needed.
 *
 * <pre>
 * Join join = new Join(builder);
 * join.arriveIf(isNull, 0.1, builder.i32(0));
 * join.arrive(length);
 * Value result = join.finishWithValue();
 * </pre>
 */
public final class Join {
  private final Builder builder;
  private final List<Block> paths = new ArrayList<>(2);
  private final List<Value> values = new ArrayList<>(2);

  /** One at which no path has arrived yet. */
  public Join(Builder builder) {
    this.builder = builder;
  }

  /** Ends the current path here. The builder then stands nowhere. */
  public void arrive(@Nullable Value value) {
    add(builder.leave(), value);
  }

  /** Ends the current path here if the condition holds, and goes on otherwise. */
  public void arriveIf(Value condition, double probability, @Nullable Value value) {
    if (!condition.is(0)) {
      Block side = builder.function().newBlock();
      builder.leaveIf(condition, probability, side);
      add(side, value);
    }
  }

  private void add(Block path, @Nullable Value value) {
    paths.add(path);
    if (value != null) {
      values.add(value.current());
    }
  }

  /**
   * Moves the builder to where the paths meet; it stays nowhere if none arrived.
   *
   * @return the value that arrives, or null if there is none
   */
  public @Nullable Value finish() {
    if (paths.size() <= 1) {
      if (!paths.isEmpty()) {
        builder.at(paths.getFirst());
      }
      return values.isEmpty() ? null : values.getFirst();
    }
    Block meeting = builder.function().newBlock();
    Value result = values.isEmpty() ? null : values.getFirst();
    Type type = result == null ? Type.VOID : result.type();
    boolean differ = false;
    for (Value value : values) {
      type = type.union(value.type());
      differ |= value != result;
    }
    for (int i = 0; i < paths.size(); i++) {
      builder.at(paths.get(i)).jump(meeting, differ ? new Value[] {values.get(i)} : new Value[0]);
    }
    builder.at(meeting);
    return differ ? meeting.addParameter(type) : result;
  }

  /** {@link #finish}, when some path is known to have arrived with a value. */
  public Value finishWithValue() {
    return Objects.requireNonNull(finish(), "no value arrived");
  }
}
