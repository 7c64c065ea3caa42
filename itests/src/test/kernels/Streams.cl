#include "kernel.h"

KERNEL(Streams_saxpy, float a, ARRAY(float, x), ARRAY(float, y)) {
  ITEM(i);
  AT(y, i) = a * AT(x, i) + AT(y, i);
}

KERNEL(Streams_fusedDaxpy, double a, ARRAY(double, x), ARRAY(double, y)) {
  ITEM(i);
  AT(y, i) = __builtin_fma(a, AT(x, i), AT(y, i));
}

KERNEL(Streams_gather, ARRAY(long, values), ARRAY(int, indexes), long bias, ARRAY(long, out)) {
  ITEM(i);
  AT(out, i) = AT(values, AT(indexes, i)) + bias;
}

KERNEL(Streams_stencil, ARRAY(float, in), ARRAY(float, out)) {
  ITEM(i);
  float left = AT(in, MAX(i - 1, 0));
  float right = AT(in, MIN(i + 1, in_length - 1));
  AT(out, i) = 0.25f * (left + right) + 0.5f * AT(in, i);
}

KERNEL(Streams_transpose, ARRAY(int, in), int rows, int columns, ARRAY(int, out)) {
  ITEM(i);
  int to = i % DIVISOR(columns) * rows + i / columns;
  AT(out, to) = AT(in, i);
}

#define ROW(middle) \
  ((AT(image, middle - 1) & 255) + 2 * (AT(image, middle) & 255) + (AT(image, middle + 1) & 255))

KERNEL(Streams_blur, ARRAY(byte, image), int width, int height, ARRAY(byte, out)) {
  ITEM(i);
  int x = i % DIVISOR(width);
  int y = i / width;
  if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
    AT(out, i) = AT(image, i);
    return;
  }
  int sum = ROW(i - width) + 2 * ROW(i) + ROW(i + width);
  AT(out, i) = (sum + 8) >> 4;
}

KERNEL(Streams_grey, ARRAY(int, pixels), ARRAY(byte, out)) {
  ITEM(i);
  int pixel = AT(pixels, i);
  int sum = 77 * (pixel >> 16 & 255) + 150 * (pixel >> 8 & 255) + 29 * (pixel & 255);
  AT(out, i) = sum >> 8;
}

KERNEL(Streams_mixAudio, ARRAY(short, left), ARRAY(short, right), short gain, ARRAY(short, out)) {
  ITEM(i);
  int sum = AT(left, i) + (AT(right, i) * gain >> 8);
  AT(out, i) = MAX(-32768, MIN(32767, sum));
}

KERNEL(Streams_upperCase, ARRAY(ushort, text), ARRAY(byte, changed)) {
  ITEM(i);
  ushort letter = AT(text, i);
  bool lower = letter >= 'a' && letter <= 'z';
  AT(text, i) = lower ? letter - 32 : letter;
  AT(changed, i) = lower;
}

KERNEL(Streams_polynomial, ARRAY(double, coefficients), ARRAY(double, x)) {
  ITEM(i);
  double at = AT(x, i);
  double sum = 0;
  for (int k = 0; k < coefficients_length; k++) {
    sum = sum * at + AT(coefficients, k);
  }
  AT(x, i) = sum;
}

KERNEL(Streams_sparse, ARRAY(int, starts), ARRAY(int, columns), ARRAY(float, values),
       ARRAY(float, x), ARRAY(float, y)) {
  ITEM(i);
  float sum = 0;
  int end = AT(starts, i + 1);
  for (int k = AT(starts, i); k < end; k++) {
    sum += AT(values, k) * AT(x, AT(columns, k));
  }
  AT(y, i) = sum;
}
