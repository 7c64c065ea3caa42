package harness;

import java.util.ArrayList;

/**
 * Classes for type tests. HotSpot finds the first eight superclasses at fixed offsets and searches
 * for deeper ones and for interfaces, so there are some of each.
 */
public final class Hierarchy {
  private Hierarchy() {}

  public interface Top {}

  public interface Left extends Top {}

  public interface Right extends Top {}

  public interface Unimplemented {}

  public static class Level1 {}

  public static class Level2 extends Level1 implements Left {}

  public static class Level3 extends Level2 {}

  public static class Level4 extends Level3 {}

  public static class Level5 extends Level4 {}

  public static class Level6 extends Level5 {}

  public static class Level7 extends Level6 {}

  public static class Level8 extends Level7 {}

  public static class Level9 extends Level8 implements Right {}

  public static final class Level10 extends Level9 {}

  public static class Leaf extends Level1 implements Right {}

  static Object[] samples() {
    return new Object[] {
      new Level2(),
      new Level2(),
      new Level2(),
      null,
      new Object(),
      "text",
      7,
      new Level1(),
      new Level7(),
      new Level8(),
      new Level9(),
      new Level10(),
      new Leaf(),
      new ArrayList<>(),
      new int[] {1, 2},
      new long[] {3},
      new int[1][1],
      new Object[] {"a", null},
      new String[] {"b", "c"},
      new Level10[1],
      new Left[2],
      new Level2[1][1],
      new Top[1][]
    };
  }

  static Object[] arrays() {
    return new Object[] {
      new Object[] {"a", 1, null},
      new Object[] {"a", "b", 2, "c"},
      new Object[3],
      new Object[0],
      new String[] {"x", "y", "z"},
      new Level1[] {new Level9(), new Leaf(), new Level1()},
      new Level9[3],
      new Top[3],
      new Right[] {new Leaf(), null, new Level10()},
      new int[3][],
      new Object[3][],
      new Left[3][],
      new Cloneable[3],
      null
    };
  }
}
