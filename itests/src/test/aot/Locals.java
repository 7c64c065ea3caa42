import java.util.Arrays;

/** Arrays and objects that do not escape. */
public class Locals {
  record Complex(double re, double im) {
    Complex times(Complex o) {
      return new Complex(re * o.re - im * o.im, re * o.im + im * o.re);
    }
  }

  static final class Stack {
    private final int[] items;
    private int size;

    Stack(int capacity) {
      items = new int[capacity];
    }

    void push(int item) {
      items[size++] = item;
    }
  }

  public static double power(double re, double im, int n) {
    Complex z = new Complex(1, 0);
    for (int i = 0; i < n; i++) z = z.times(new Complex(re, im));
    return z.re();
  }

  public static int mode(byte[] data) {
    int[] counts = new int[256];
    int most = 0;
    for (byte b : data) most = Math.max(most, ++counts[b & 0xff]);
    return most;
  }

  public static int primes(int n) {
    boolean[] composite = new boolean[n * 100];
    int count = 0;
    for (int i = 2; i < composite.length; i++) {
      if (composite[i]) continue;
      count++;
      for (int j = 2 * i; j < composite.length; j += i) composite[j] = true;
    }
    return count / (n % 7);
  }

  /** Each iteration must find its arrays cleared. */
  public static long afresh(int[] values, int n) {
    long sum = 0;
    for (int value : values) {
      short[] few = new short[5];
      long[] more = new long[n];
      few[value & 3] += (short) value;
      more[value & 7] += value;
      sum = 31 * sum + few[1] + few[value >> 1 & 3] + more[0];
    }
    return sum;
  }

  public static int distance(char[] a, char[] b) {
    int[][] cost = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        cost[i][j] =
            i == 0 || j == 0
                ? i + j
                : Math.min(
                    cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1),
                    Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
      }
    }
    return cost[a.length][b.length];
  }

  public static long pascal(int n, int k) {
    long[][] rows = new long[n + 1][];
    for (int i = 0; i <= n; i++) {
      rows[i] = new long[i + 1];
      rows[i][0] = rows[i][i] = 1;
      for (int j = 1; j < i; j++) rows[i][j] = rows[i - 1][j - 1] + rows[i - 1][j];
    }
    return rows[n / 2][k % 9];
  }

  /** The record that is returned lies in memory that the callee frees. */
  public static double collected(int n, int k) {
    Complex picked = pick(n, k & 7, n % 5);
    return picked.re() + 3 * picked.im();
  }

  private static Complex pick(int n, int k, int depth) {
    if (depth > 0) return pick(n, k, depth - 1);
    Complex[] all = new Complex[n];
    for (int i = 0; i < n; i++) all[i] = new Complex(i, -2 * i);
    return all[k];
  }

  public static int stacked(int n) {
    Stack stack = new Stack(40);
    fill(stack, n);
    return stack.size == 0 ? -1 : stack.items[stack.size - 1] + stack.items[stack.size / 2];
  }

  private static void fill(Stack stack, int n) {
    if (n > 0) {
      fill(stack, n - 1);
      stack.push(n * n);
    }
  }

  public static void mergeSort(int[] a) {
    merge(a, 0, a.length);
  }

  private static void merge(int[] a, int from, int to) {
    if (to - from < 2) return;
    int middle = from + to >>> 1;
    merge(a, from, middle);
    merge(a, middle, to);
    int[] left = new int[middle - from];
    System.arraycopy(a, from, left, 0, left.length);
    for (int i = 0, j = middle; i < left.length; ) {
      a[from++] = j < to && a[j] < left[i] ? a[j++] : left[i++];
    }
  }

  public static void copy(short[] from, int start, short[] to, int n) {
    System.arraycopy(from, start % 9, to, 2, n);
  }

  public static long cloned(long[] a, int n) {
    long[] copy = a.clone();
    long[] longer = Arrays.copyOf(a, n);
    Arrays.fill(a, 5);
    return copy[n / 4] + longer[n / 2];
  }

  public static int alike(int[] a, int[] b, byte[] c, byte[] d) {
    return (Arrays.equals(a, b) ? 100 : 0) + Arrays.mismatch(c, d) + Arrays.hashCode(a);
  }
}
