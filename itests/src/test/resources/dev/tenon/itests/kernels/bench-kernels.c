/* The kernels of Bench.java as one would write them in C, with no checks.
   Those on records take flat arrays only. */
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

int32_t c_distance(int8_t *a, int32_t a_length, int8_t *b, int32_t b_length, int32_t *result) {
  int32_t sum = 0;
  for (int i = 0; i < a_length; i++) sum += __builtin_abs((a[i] & 0xff) - (b[i] & 0xff));
  *result = sum;
  return 0;
}

int32_t c_upper(int8_t *from, int32_t from_length, int8_t *to, int32_t to_length) {
  for (int i = 0; i < from_length; i++) {
    int8_t c = from[i];
    to[i] = c >= 'a' && c <= 'z' ? c - 32 : c;
  }
  return 0;
}

int32_t c_words(int8_t *text, int32_t text_length, int32_t *result) {
  int32_t count = 0;
  bool inside = false;
  for (int i = 0; i < text_length; i++) {
    bool letter = text[i] > ' ';
    if (letter && !inside) count++;
    inside = letter;
  }
  *result = count;
  return 0;
}

int32_t c_hex(int8_t *from, int32_t from_length, int32_t n, int8_t *to, int32_t to_length) {
  static const char DIGITS[] = "0123456789abcdef";
  for (int i = 0; i < n; i++) {
    to[2 * i] = DIGITS[from[i] >> 4 & 15];
    to[2 * i + 1] = DIGITS[from[i] & 15];
  }
  return 0;
}

int32_t c_fnv(int8_t *data, int32_t data_length, int64_t *result) {
  uint64_t hash = 0xcbf29ce484222325;
  for (int i = 0; i < data_length; i++) hash = (hash ^ (data[i] & 0xff)) * 0x100000001b3;
  *result = hash;
  return 0;
}

int32_t c_search(int32_t *sorted, int32_t sorted_length, int32_t *keys, int32_t keys_length,
                 int32_t *result) {
  int32_t found = 0;
  for (int i = 0; i < keys_length; i++) {
    int low = 0, high = sorted_length;
    while (low < high) {
      int middle = (uint32_t) (low + high) >> 1;
      if (sorted[middle] < (keys[i] & 4095)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    found += low;
  }
  *result = found;
  return 0;
}

int32_t c_prefix(int32_t *from, int32_t from_length, int32_t *to, int32_t to_length) {
  int32_t sum = 0;
  for (int i = 0; i < from_length; i++) to[i] = sum += from[i];
  return 0;
}

int32_t c_transpose(float *from, int32_t from_length, float *to, int32_t to_length, int32_t n) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) to[j * n + i] = from[i * n + j];
  }
  return 0;
}

int32_t c_product(double *a, int32_t a_length, double *b, int32_t b_length, double *c,
                  int32_t c_length, int32_t n) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
  }
  return 0;
}

int32_t c_smooth(double *from, int32_t from_length, double *to, int32_t to_length) {
  for (int i = 1; i < from_length - 1; i++) {
    to[i] = 0.25 * from[i - 1] + 0.5 * from[i] + 0.25 * from[i + 1];
  }
  return 0;
}

int32_t c_largest(int32_t *a, int32_t a_length, int32_t *result) {
  int best = 0;
  for (int i = 1; i < a_length; i++) {
    if (a[i] > a[best]) best = i;
  }
  *result = best;
  return 0;
}

int32_t c_reverse(int32_t *a, int32_t a_length) {
  for (int i = 0, j = a_length - 1; i < j; i++, j--) {
    int32_t first = a[i];
    a[i] = a[j];
    a[j] = first;
  }
  return 0;
}

int32_t c_filter(int32_t *from, int32_t from_length, int32_t *to, int32_t to_length,
                 int32_t *result) {
  int count = 0;
  for (int i = 0; i < from_length; i++) {
    if ((from[i] & 3) == 0) to[count++] = from[i];
  }
  *result = count;
  return 0;
}

static int32_t min(int32_t a, int32_t b) { return a < b ? a : b; }

int32_t c_edit(int8_t *a, int32_t a_length, int8_t *b, int32_t b_length, int32_t *row,
               int32_t row_length, int32_t n, int32_t *result) {
  for (int j = 0; j <= n; j++) row[j] = j;
  for (int i = 1; i <= n; i++) {
    int32_t diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= n; j++) {
      int32_t above = row[j], change = diagonal + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = min(change, min(above, row[j - 1]) + 1);
      diagonal = above;
    }
  }
  *result = row[n];
  return 0;
}

static int32_t fibonacci(int32_t n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int32_t c_fibonacci(int32_t n, int32_t *result) {
  *result = fibonacci(n);
  return 0;
}

int32_t c_gray(int8_t *rgb, int32_t rgb_length, int8_t *to, int32_t to_length, int32_t n) {
  for (int i = 0; i < n; i++) {
    int red = rgb[3 * i] & 0xff, green = rgb[3 * i + 1] & 0xff, blue = rgb[3 * i + 2] & 0xff;
    to[i] = (77 * red + 150 * green + 29 * blue) >> 8;
  }
  return 0;
}

int32_t c_clamp(float *from, int32_t from_length, float *to, int32_t to_length, float low,
                float high) {
  for (int i = 0; i < from_length; i++) {
    float x = from[i];
    to[i] = x < low ? low : x > high ? high : x;
  }
  return 0;
}

int32_t c_indexOf(int32_t *a, int32_t a_length, int32_t key, int32_t *result) {
  for (int i = 0; i < a_length; i++) {
    if (a[i] == key) {
      *result = i;
      return 0;
    }
  }
  *result = -1;
  return 0;
}

int32_t c_inside(tenon_array points, float radius, int32_t *result) {
  Bench_Point *p = points.data;
  int32_t count = 0;
  for (int i = 0; i < points.length; i++) {
    if (p[i].x * p[i].x + p[i].y * p[i].y < radius * radius) count++;
  }
  *result = count;
  return 0;
}

int32_t c_fir(float *from, int32_t from_length, float *taps, int32_t taps_length, int32_t width,
              float *to, int32_t to_length, int32_t n) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < width; k++) sum += from[i + k] * taps[k];
    to[i] = sum;
  }
  return 0;
}

int32_t c_adler(int8_t *data, int32_t data_length, int32_t *result) {
  int32_t a = 1, b = 0;
  for (int i = 0; i < data_length; i++) {
    a = (a + (data[i] & 0xff)) % 65521;
    b = (b + a) % 65521;
  }
  *result = b << 16 | a;
  return 0;
}

int32_t c_occurrences(int8_t *text, int32_t text_length, int8_t wanted, int32_t *result) {
  int32_t count = 0;
  for (int i = 0; i < text_length; i++) {
    if (text[i] == wanted) count++;
  }
  *result = count;
  return 0;
}

int32_t c_backwards(int32_t *from, int32_t from_length, int32_t *to, int32_t to_length) {
  for (int i = 0; i < from_length; i++) to[i] = from[from_length - 1 - i];
  return 0;
}

int32_t c_tenths(int32_t *from, int32_t from_length, int32_t *to, int32_t to_length) {
  for (int i = 0; i < from_length; i++) to[i] = from[i] / 10;
  return 0;
}

int32_t c_average(int8_t *from, int32_t from_length, int8_t *to, int32_t to_length) {
  for (int i = 0; i < from_length; i++) to[i] = ((from[i] & 0xff) + (to[i] & 0xff) + 1) >> 1;
  return 0;
}
