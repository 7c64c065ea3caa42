/* Runs the kernels of Bench.java and those of bench-kernels.c on the same data.
   With "once" it only calls each. Otherwise it checks that they agree, and prints the least
   CPU time of each side, from short turns that alternate. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "bench.h"

enum { N = 2048, SIDE = 45, BODIES = 64, ROUNDS = 60, NANOSECONDS = 200000 };

static struct __attribute__((aligned(64))) data {
  float x[N], y[N];
  int32_t a[N], b[N];
  double p[N], q[N], r[N];
  int8_t from[4 * N], to[4 * N];
  Bench_Point points[N];
  Bench_Body bodies[BODIES];
  int32_t whole;
  int64_t wide;
  double real;
} d, start, expected;

static Bench_Point *point_pointers[N];
static Bench_Body *body_pointers[BODIES];
static tenon_array points, bodies;

#define KERNELS(X)                                           \
  X(saxpy, 1.5f, d.x, N, d.y, N)                             \
  X(dot, d.a, N, d.b, N, &d.whole)                           \
  X(norm, d.p, N, &d.real)                                   \
  X(matmul, d.p, N, d.q, N, d.r, N, SIDE)                    \
  X(blur, d.x, N, d.y, N, SIDE)                              \
  X(brighten, d.from, 4 * N, d.to, 4 * N, 40)                \
  X(histogram, d.from, 4 * N, d.b, N)                        \
  X(crc32, d.from, 4 * N, &d.whole)                          \
  X(mandelbrot, 16, &d.whole)                                \
  X(sort, d.a, N, d.b, N, 256)                               \
  X(sieve, d.to, 4 * N, &d.whole)                            \
  X(collatz, 300, &d.wide)                                   \
  X(translate, points, 0.5f, -0.25f)                         \
  X(lengths, points, d.y, N)                                 \
  X(energy, bodies, &d.real)                                 \
  X(distance, d.from, 4 * N, d.to, 4 * N, &d.whole)          \
  X(upper, d.from, 4 * N, d.to, 4 * N)                       \
  X(words, d.from, 4 * N, &d.whole)                          \
  X(hex, d.from, 4 * N, N, d.to, 4 * N)                      \
  X(fnv, d.from, 4 * N, &d.wide)                             \
  X(search, d.b, N, d.a, N, &d.whole)                        \
  X(prefix, d.a, N, d.b, N)                                  \
  X(transpose, d.x, N, d.y, N, SIDE)                         \
  X(product, d.p, N, d.q, N, d.r, N, 24)                     \
  X(smooth, d.p, N, d.r, N)                                  \
  X(largest, d.a, N, &d.whole)                               \
  X(reverse, d.b, N)                                         \
  X(filter, d.a, N, d.b, N, &d.whole)                        \
  X(edit, d.from, 64, d.from + 64, 64, d.b, N, 64, &d.whole) \
  X(fibonacci, 18, &d.whole)                                 \
  X(gray, d.from, 4 * N, d.to, 4 * N, N)                     \
  X(clamp, d.x, N, d.y, N, 10, 50)                           \
  X(indexOf, d.a, N, -1, &d.whole)                           \
  X(inside, points, 1000, &d.whole)                          \
  X(fir, d.x, N, d.x, N, 16, d.y, N, 512)                    \
  X(adler, d.from, N, &d.whole)                              \
  X(occurrences, d.from, 4 * N, 10, &d.whole)                \
  X(backwards, d.a, N, d.b, N)                               \
  X(tenths, d.a, N, d.b, N)                                  \
  X(average, d.from, 4 * N, d.to, 4 * N)

#define DEFINE(name, ...)                                           \
  __typeof__(Bench_##name) c_##name;                                \
  static void run_##name(bool in_c) {                               \
    if ((in_c ? c_##name : Bench_##name)(__VA_ARGS__)) exit(1);     \
  }
KERNELS(DEFINE)

#define LIST(name, ...) {#name, run_##name},
static const struct kernel {
  const char *name;
  void (*run)(bool);
} ALL[] = {KERNELS(LIST)};

static void lay_out(bool flat) {
  uint32_t bits = flat ? TENON_FLAT : 0;
  points = (tenon_array){flat ? (void *) d.points : point_pointers, N, TENON_CLASS_Bench_Point | bits};
  bodies = (tenon_array){flat ? (void *) d.bodies : body_pointers, BODIES, TENON_CLASS_Bench_Body | bits};
}

/* New records of arrays of pointers go round a pool, which is the cheapest memory there could be. */
void *from_pool(size_t bytes) {
  static Bench_Point pool[2 * N];
  static size_t taken;
  return &pool[taken++ % (2 * N)];
}

static void fill(void) {
  uint32_t seed = 1;
  for (int i = 0; i < N; i++) {
    seed = seed * 1664525 + 1013904223;
    d.a[i] = seed >> 8;
    d.b[i] = i;
    d.p[i] = d.q[i] = d.x[i] = (seed >> 20) / 64.0f;
    seed ^= seed >> 15;
    memcpy(&d.from[4 * i], &seed, 4);
    d.points[i] = (Bench_Point){d.x[i], i};
    point_pointers[i] = &d.points[i];
  }
  for (int i = 0; i < BODIES; i++) {
    d.bodies[i] = (Bench_Body){d.p[i], d.p[i + 100], i, 1 + i % 3};
    body_pointers[i] = &d.bodies[i];
  }
  lay_out(true);
}

static double nanoseconds(const struct kernel *kernel, bool in_c, int calls) {
  struct timespec before, after;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &before);
  for (int i = 0; i < calls; i++) kernel->run(in_c);
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &after);
  return ((after.tv_sec - before.tv_sec) * 1e9 + after.tv_nsec - before.tv_nsec) / calls;
}

/* Prints the times of gcc's code, of Tenon's, and of Tenon's on arrays of pointers. */
static void measure(const struct kernel *kernel) {
  d = start;
  kernel->run(true);
  memcpy(&expected, &d, sizeof d);
  d = start;
  kernel->run(false);
  if (memcmp(&expected, &d, sizeof d)) {
    fprintf(stderr, "%s gives another answer than C\n", kernel->name);
    exit(1);
  }
  int calls = 1;
  while (nanoseconds(kernel, true, calls) * calls < NANOSECONDS) calls *= 2;
  double best[3] = {1e18, 1e18, 1e18};
  for (int round = 0; round < 3 * ROUNDS; round++) {
    lay_out(round % 3 != 2);
    double time = nanoseconds(kernel, round % 3 == 0, calls);
    if (time < best[round % 3]) best[round % 3] = time;
  }
  for (int i = 0; i < N; i++) point_pointers[i] = &d.points[i];
  lay_out(true);
  printf("%s %.1f %.1f %.1f\n", kernel->name, best[0], best[1], best[2]);
}

int main(int count, char **arguments) {
  fill();
  if (count == 1) start = d;
  for (size_t i = 0; i < sizeof ALL / sizeof *ALL; i++) {
    if (count == 1) {
      measure(&ALL[i]);
    } else {
      ALL[i].run(true);
      ALL[i].run(false);
    }
  }
  return 0;
}
