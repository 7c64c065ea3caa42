package cases;

import harness.Inlines;
import harness.Range;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Calls with many receivers, calls on what new objects hold, and merges of several classes. */
public final class BindingCases {
  private static final Op[] OPS = {
    null, new Odd(), new Plus(), new Minus(), new Times(), new Shift()
  };
  private static final Op[] FAMILY = {
    new Odd(), new Sixth(), new First(), new Second(), new Third(), new Fourth(), new Fifth()
  };
  private static final VarHandle PLAIN = handle("plain", short.class);
  private static final VarHandle ORDERED = handle("ordered", long.class);
  private static final VarHandle HELD = handle("held", String.class);

  private interface Op {
    int apply(int x);
  }

  private record Plus() implements Op {
    @Override
    public int apply(int x) {
      return x + 3;
    }
  }

  private record Minus() implements Op {
    @Override
    public int apply(int x) {
      return x - 5;
    }
  }

  private record Times() implements Op {
    @Override
    public int apply(int x) {
      return x * 7;
    }
  }

  private record Shift() implements Op {
    @Override
    public int apply(int x) {
      return x << 2;
    }
  }

  private record Odd() implements Op {
    @Override
    public int apply(int x) {
      return 100 / x;
    }
  }

  private abstract static class Kin implements Op {
    @Override
    public int apply(int x) {
      return ~x;
    }
  }

  private static final class First extends Kin {}

  private static final class Second extends Kin {}

  private static final class Third extends Kin {}

  private static final class Fourth extends Kin {}

  private static final class Fifth extends Kin {}

  private static final class Sixth extends Kin {}

  private static final class Wrapper {
    final Op inner;

    Wrapper(Op usual, Op rare, boolean isRare) {
      if (isRare) {
        inner = rare;
      } else {
        inner = usual;
      }
    }

    int twice(int x) {
      return inner.apply(inner.apply(x));
    }
  }

  private sealed interface Result {}

  private record Ok(int value) implements Result {
    static Result of(int x, int kind) {
      return kind == 0 ? null : kind % 2 == 0 ? new Ok(x) : new Failed(x * 3L);
    }
  }

  private record Failed(long code) implements Result {}

  private record Key(int number, String name) {}

  private static class Fields {
    short plain;
    volatile long ordered;
    String held;
  }

  private static final class MoreFields extends Fields {}

  private BindingCases() {}

  private static VarHandle handle(String name, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(Fields.class, name, type);
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }

  @Inlines({"Minus::apply", "Times::apply", "Shift::apply"})
  public static int manyTargets(int x, @Range(to = 5) int which) {
    int sum = 0;
    for (int i = 0; i < 30; i++) {
      sum += OPS[i == 7 ? which : 3 + i % 3].apply(x + i);
    }
    return sum;
  }

  @Inlines("Kin::apply")
  public static int manyClassesWithOneTarget(int x, @Range(to = 4) int which) {
    int sum = 0;
    for (int i = 0; i < 30; i++) {
      sum += FAMILY[i == 7 ? which : 2 + i % 5].apply(x + i);
    }
    return sum;
  }

  /** The guess at what the wrapper holds is wrong for the rare input. */
  @Inlines("Times::apply")
  public static int heldByANewObject(int x, @Range(to = 5) int which) {
    int sum = 0;
    for (int i = 0; i < 10; i++) {
      sum += new Wrapper(new Times(), OPS[which], which < 3 && i == 9).twice(x + i);
    }
    return sum;
  }

  public static long eitherClass(int x, @Range(to = 4) int kind) {
    Result result = Ok.of(x, kind);
    long answer =
        switch (result) {
          case Ok(int value) -> 1000 / value;
          case Failed(long code) -> code;
        };
    return x == Integer.MIN_VALUE ? result.hashCode() : answer;
  }

  /** The empty one is a constant, whose field decides the test after each merge. */
  public static long optionalChain(int x, @Range(to = 5) int kind) {
    return Optional.ofNullable(kind == 0 ? null : new Failed(x))
        .filter(each -> kind != 4)
        .map(each -> kind == 1 ? null : new Failed(each.code() / x))
        .orElse(new Failed(kind))
        .code();
  }

  /** The array is gone, and has to be made when the division fails in any of the copies. */
  public static List<Object> shortArrays(int a, int b) {
    int[] all = {a, b, 7};
    int sum = 0;
    for (int i = 0; i < all.length; i++) {
      all[i] = 1000 / all[i];
      sum = sum * 31 + all[i] + all[0];
    }
    return List.of(sum, Objects.hash(a, "b", b));
  }

  /** Each outcome inside a record's {@code equals} is unseen at first. */
  public static List<Object> recordMethods(int x, @Range(to = 6) int kind) {
    Key key = new Key(x, "a");
    Object other =
        switch (kind) {
          case 0 -> null;
          case 1 -> key;
          case 2 -> new Key(x + 1, "a");
          case 3 -> new Key(x, "b");
          default -> new Key(x, "a");
        };
    return List.of(key.equals(other), key.hashCode());
  }

  public static List<Object> handlesAndFieldsAlike(short a, long b, @Range(to = 3) int kind) {
    Fields first = kind == 0 ? new Fields() : new MoreFields();
    Fields second = kind == 2 ? first : new Fields();
    first.plain = a;
    PLAIN.set(second, (short) (a + 1));
    ORDERED.setVolatile(first, b);
    second.ordered += 2;
    HELD.set(first, "set");
    return List.of(
        first.plain,
        (short) PLAIN.get(second),
        (long) ORDERED.getVolatile(first),
        (long) ORDERED.get(second),
        String.valueOf((String) HELD.get(second)),
        first.held);
  }
}
