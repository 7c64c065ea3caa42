/** Kernels whose work-items go different ways. */
public final class Flow {
  private Flow() {}

  public static void mandelbrot(int i, int width, float step, int limit, int[] out) {
    float re = i % width * step - 2;
    float im = i / width * step - 1;
    float x = 0;
    float y = 0;
    int count = 0;
    while (count < limit && x * x + y * y <= 4) {
      float next = x * x - y * y + re;
      y = 2 * x * y + im;
      x = next;
      count++;
    }
    out[i] = count;
  }

  public static void collatz(int i, long first, int[] out) {
    int steps = 0;
    for (long n = first + i; n > 1; steps++) {
      n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
    }
    out[i] = steps;
  }

  public static void gcd(int i, int[] a, int[] b) {
    int x = a[i];
    int y = b[i];
    while (y != 0) {
      int rest = x % y;
      x = y;
      y = rest;
    }
    a[i] = x;
  }

  public static void binarySearch(int i, int[] sorted, int[] keys) {
    int key = keys[i];
    int low = 0;
    int high = sorted.length - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int found = sorted[middle];
      if (found == key) {
        keys[i] = middle;
        return;
      }
      if (found < key) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    keys[i] = ~low;
  }

  /** The first place in an item's part of the text at which the pattern stands, or -1. */
  public static void find(int i, byte[] text, byte[] pattern, int part, int[] out) {
    int found = -1;
    places:
    for (int at = i * part; at < (i + 1) * part; at++) {
      for (int k = 0; k < pattern.length; k++) {
        if (at + k >= text.length) {
          break places;
        }
        if (text[at + k] != pattern[k]) {
          continue places;
        }
      }
      found = at;
      break;
    }
    out[i] = found;
  }

  /** Runs a program for each item. One of its operations is illegal. */
  public static void interpret(int i, byte[] code, int size, int[] values) {
    int value = values[i];
    for (int pc = 0; pc < size; pc++) {
      int operation = code[i * size + pc];
      switch (operation) {
        case 0 -> value += pc;
        case 1 -> value *= 31;
        case 2, 3 -> value ^= value >> operation;
        case 4 -> pc += value & 1;
        case 5 -> value = -value;
        case 40 -> throw new IllegalArgumentException();
        default -> value -= operation;
      }
    }
    values[i] = value;
  }

  /** The median of nine, by an insertion sort in an array of the item's own. */
  public static void median(int i, int[] in, int[] out) {
    int[] window = new int[9];
    for (int k = 0; k < window.length; k++) {
      int value = in[i + k];
      int at = k;
      for (; at > 0 && window[at - 1] > value; at--) {
        window[at] = window[at - 1];
      }
      window[at] = value;
    }
    out[i] = window[4];
  }
}
