package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.Copy;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a loop's counter for which some tests of it are known to come out one way.
 *
 * <p>The counter enters the window at its <em>near</em> end and leaves at the <em>far</em> one.
 * Both ends are computed with saturation, so they never wrap around; an end that saturates only
 * makes the window smaller. Inside it neither the counter nor any tested sum wraps around. The
 * comments speak of a counter that rises; for one that falls, all is mirrored.
 */
final class Window {
  /** Strides and offsets beyond this are declined, so that no constant here can overflow an int. */
  static final long GREATEST_CONSTANT = 1 << 16;

  /**
   * The condition has the answer while the counter plus the offset has not reached the bound, if
   * that is far, or once it has passed the bound, if that is near.
   *
   * @param inclusive whether it also has it at the bound itself
   */
  record Test(
      Value condition, boolean answer, long offset, Value bound, boolean far, boolean inclusive) {}

  private final Parameter counter;
  private final long stride;
  private final int direction;
  private final List<Test> tests = new ArrayList<>();

  /** The counter is a parameter of the header. The test, which is far, is the one that ends it. */
  Window(Parameter counter, long stride, Test exit) {
    this.counter = counter;
    this.stride = stride;
    direction = Long.signum(stride);
    tests.add(exit);
  }

  Parameter counter() {
    return counter;
  }

  long stride() {
    return stride;
  }

  void add(Test test) {
    tests.add(test);
  }

  int testCount() {
    return tests.size();
  }

  Test exit() {
    return tests.getFirst();
  }

  /** Whether the first iterations may come before the window. */
  boolean opensLate() {
    for (Test test : tests) {
      if (!test.far()) {
        return true;
      }
    }
    return false;
  }

  /** Decides the tests in a copy that runs only inside the window. */
  Copy decide(Copy copy) {
    for (Test test : tests) {
      copy.assume(test.condition(), test.answer());
    }
    return copy;
  }

  /** The relation of a counter that has not reached an end. */
  Condition shortOf() {
    return direction > 0 ? Condition.LT : Condition.GT;
  }

  /** The counter's first value in the window; null if the window has no near end. */
  @Nullable Value buildNearEnd(Builder builder) {
    Value end = null;
    for (Test test : tests) {
      Value own;
      if (!test.far()) {
        own = shifted(test.bound(), (test.inclusive() ? 0 : direction) - test.offset(), builder);
      } else if (test.offset() * direction < 0) {
        own = builder.constant(counter.kind(), extreme(-direction) - test.offset());
      } else {
        continue;
      }
      end = end == null ? own : builder.op(direction > 0 ? Op.MAX : Op.MIN, end, own);
    }
    return end;
  }

  /**
   * While the counter is {@link #shortOf} this, so many iterations in a row lie in the window, and
   * the counter's value after them has not wrapped around.
   */
  Value buildFarEnd(int iterations, Builder builder) {
    long last = (iterations - 1) * stride;
    long reach = Math.abs(iterations * stride);
    for (Test test : tests) {
      reach = test.far() ? reach : Math.max(reach, (last + test.offset()) * direction);
    }
    Value end = builder.constant(counter.kind(), extreme(direction) - (reach - 1) * direction);
    for (Test test : tests) {
      if (test.far()) {
        long shift = (test.inclusive() ? direction : 0) - test.offset() - last;
        end =
            builder.op(direction > 0 ? Op.MIN : Op.MAX, shifted(test.bound(), shift, builder), end);
      }
    }
    return end;
  }

  /** The type of a counter that began at a start, and is short of an end. */
  Type typeBetween(Value start, Value end) {
    Type own = counter.type();
    long min = Math.max(own.min(), direction > 0 ? start.type().min() : end.type().min());
    long max = Math.min(own.max(), direction > 0 ? end.type().max() : start.type().max());
    if (min >= max) {
      return own;
    }
    boolean tight = direction > 0 ? max == end.type().max() : min == end.type().min();
    int gap = tight ? 1 : 0;
    return Type.range(own.kind(), direction > 0 ? min : min + gap, direction > 0 ? max - gap : max);
  }

  /** The sum, or the end of the kind's range that it would pass. */
  private Value shifted(Value bound, long shift, Builder builder) {
    if (shift == 0) {
      return bound;
    }
    Value room =
        builder.op(shift > 0 ? Op.MIN : Op.MAX, bound, extreme(Long.signum(shift)) - shift);
    return builder.op(Op.ADD, room, shift);
  }

  private long extreme(int sign) {
    Type any = Type.of(counter.kind());
    return sign > 0 ? any.max() : any.min();
  }
}
