#include "kernel.h"

KERNEL(Flow_mandelbrot, int width, float step, int limit, ARRAY(int, out)) {
  ITEM(i);
  float re = i % DIVISOR(width) * step - 2;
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
  AT(out, i) = count;
}

KERNEL(Flow_collatz, long first, ARRAY(int, out)) {
  ITEM(i);
  int steps = 0;
  for (long n = first + i; n > 1; steps++) {
    n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
  }
  AT(out, i) = steps;
}

KERNEL(Flow_gcd, ARRAY(int, a), ARRAY(int, b)) {
  ITEM(i);
  int x = AT(a, i);
  int y = AT(b, i);
  while (y != 0) {
    int rest = x % y;
    x = y;
    y = rest;
  }
  AT(a, i) = x;
}

KERNEL(Flow_binarySearch, ARRAY(int, sorted), ARRAY(int, keys)) {
  ITEM(i);
  int key = AT(keys, i);
  int low = 0;
  int high = sorted_length - 1;
  while (low <= high) {
    int middle = (uint)(low + high) >> 1;
    int found = AT(sorted, middle);
    if (found == key) {
      AT(keys, i) = middle;
      return;
    }
    if (found < key) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  AT(keys, i) = ~low;
}

KERNEL(Flow_find, ARRAY(byte, text), ARRAY(byte, pattern), int part, ARRAY(int, out)) {
  ITEM(i);
  int found = -1;
  for (int at = i * part; at < (i + 1) * part; at++) {
    for (int k = 0; k < pattern_length; k++) {
      if (at + k >= text_length) {
        goto done;
      }
      if (AT(text, at + k) != AT(pattern, k)) {
        goto next;
      }
    }
    found = at;
    break;
  next:;
  }
done:
  AT(out, i) = found;
}

KERNEL(Flow_interpret, ARRAY(byte, code), int size, ARRAY(int, values)) {
  ITEM(i);
  int value = AT(values, i);
  for (int pc = 0; pc < size; pc++) {
    int operation = AT(code, i * size + pc);
    switch (operation) {
      case 0: value += pc; break;
      case 1: value *= 31; break;
      case 2: case 3: value ^= value >> operation; break;
      case 4: pc += value & 1; break;
      case 5: value = -value; break;
      case 40: REQUIRE(false, 8);
      default: value -= operation;
    }
  }
  AT(values, i) = value;
}

KERNEL(Flow_median, ARRAY(int, in), ARRAY(int, out)) {
  ITEM(i);
  int window[9] = {};
  const int window_length = 9;
  for (int k = 0; k < window_length; k++) {
    int value = AT(in, i + k);
    int at = k;
    for (; at > 0 && AT(window, at - 1) > value; at--) {
      AT(window, at) = AT(window, at - 1);
    }
    AT(window, at) = value;
  }
  AT(out, i) = AT(window, 4);
}
