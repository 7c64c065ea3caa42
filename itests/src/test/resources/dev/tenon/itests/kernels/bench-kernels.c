/* The kernels of Bench.java as one would write them in C, with no checks. */
#include <math.h>
#include <stddef.h>
#include "bench.h"

static uint32_t crc_table[256];

__attribute__((constructor)) static void fill_table(void) {
  for (uint32_t i = 0; i < 256; i++) {
    uint32_t c = i;
    for (int k = 0; k < 8; k++) c = c & 1 ? 0xedb88320 ^ (c >> 1) : c >> 1;
    crc_table[i] = c;
  }
}

int32_t c_saxpy(float k, float *x, int32_t x_length, float *y, int32_t y_length) {
  for (int i = 0; i < x_length; i++) y[i] += k * x[i];
  return 0;
}

int32_t c_dot(int32_t *a, int32_t a_length, int32_t *b, int32_t b_length, int32_t *result) {
  int32_t sum = 0;
  for (int i = 0; i < a_length; i++) sum += a[i] * b[i];
  *result = sum;
  return 0;
}

int32_t c_norm(double *a, int32_t a_length, double *result) {
  double sum = 0;
  for (int i = 0; i < a_length; i++) sum += a[i] * a[i];
  *result = sqrt(sum);
  return 0;
}

int32_t c_matmul(double *a, int32_t a_length, double *b, int32_t b_length, double *c,
                 int32_t c_length, int32_t n) {
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < n; k++) {
      double factor = a[i * n + k];
      double *row = c + i * n, *other = b + k * n;
      for (int j = 0; j < n; j++) row[j] += factor * other[j];
    }
  }
  return 0;
}

int32_t c_blur(float *from, int32_t from_length, float *to, int32_t to_length, int32_t n) {
  for (ptrdiff_t y = 1; y < n - 1; y++) {
    for (ptrdiff_t x = 1; x < n - 1; x++) {
      ptrdiff_t at = y * n + x;
      to[at] = (from[at - n] + from[at - 1] + from[at + 1] + from[at + n]) * 0.25f;
    }
  }
  return 0;
}

int32_t c_brighten(int8_t *from, int32_t from_length, int8_t *to, int32_t to_length,
                   int32_t amount) {
  for (int i = 0; i < from_length; i++) {
    int sum = (from[i] & 0xff) + (amount & 0xff);
    to[i] = (int8_t) (sum < 255 ? sum : 255);
  }
  return 0;
}

int32_t c_histogram(int8_t *data, int32_t data_length, int32_t *counts, int32_t counts_length) {
  for (int i = 0; i < data_length; i++) counts[data[i] & 0xff]++;
  return 0;
}

int32_t c_crc32(int8_t *data, int32_t data_length, int32_t *result) {
  uint32_t crc = -1;
  for (int i = 0; i < data_length; i++) crc = crc_table[(crc ^ data[i]) & 0xff] ^ (crc >> 8);
  *result = ~crc;
  return 0;
}

int32_t c_mandelbrot(int32_t n, int32_t *result) {
  int32_t total = 0;
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++) {
      double re = 3.0 * column / n - 2, im = 2.0 * row / n - 1, x = 0, y = 0;
      int steps = 0;
      while (steps < 100 && x * x + y * y <= 4) {
        double next = x * x - y * y + re;
        y = 2 * x * y + im;
        x = next;
        steps++;
      }
      total += steps;
    }
  }
  *result = total;
  return 0;
}

int32_t c_sort(int32_t *from, int32_t from_length, int32_t *to, int32_t to_length, int32_t n) {
  for (int i = 0; i < n; i++) {
    int32_t key = from[i];
    int j = i - 1;
    while (j >= 0 && to[j] > key) {
      to[j + 1] = to[j];
      j--;
    }
    to[j + 1] = key;
  }
  return 0;
}

int32_t c_sieve(int8_t *marks, int32_t marks_length, int32_t *result) {
  for (int i = 0; i < marks_length; i++) marks[i] = 0;
  int32_t count = 0;
  for (int i = 2; i < marks_length; i++) {
    if (marks[i] == 0) {
      count++;
      for (int j = 2 * i; j < marks_length; j += i) marks[j] = 1;
    }
  }
  *result = count;
  return 0;
}

int32_t c_collatz(int32_t n, int64_t *result) {
  int64_t steps = 0;
  for (int start = 1; start < n; start++) {
    for (int64_t x = start; x != 1; steps++) x = (x & 1) == 0 ? x >> 1 : 3 * x + 1;
  }
  *result = steps;
  return 0;
}

/* These take flat arrays only. */

int32_t c_translate(tenon_array points, float dx, float dy) {
  Bench_Point *p = points.data;
  for (int i = 0; i < points.length; i++) p[i] = (Bench_Point){p[i].x + dx, p[i].y + dy};
  return 0;
}

int32_t c_lengths(tenon_array points, float *squares, int32_t squares_length) {
  Bench_Point *p = points.data;
  for (int i = 0; i < points.length; i++) squares[i] = p[i].x * p[i].x + p[i].y * p[i].y;
  return 0;
}

int32_t c_energy(tenon_array bodies, double *result) {
  Bench_Body *all = bodies.data;
  double energy = 0;
  for (int i = 0; i < bodies.length; i++) {
    for (int j = i + 1; j < bodies.length; j++) {
      double dx = all[i].x - all[j].x, dy = all[i].y - all[j].y, dz = all[i].z - all[j].z;
      energy -= all[i].mass * all[j].mass / sqrt(dx * dx + dy * dy + dz * dz);
    }
  }
  *result = energy;
  return 0;
}
