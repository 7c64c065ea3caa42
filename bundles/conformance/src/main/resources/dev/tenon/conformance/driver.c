/* Calls the functions that cases.h lists. It knows no machine.
 *
 * Each line of input is a call, in hexadecimal: the case, a count of arguments, these, a count of
 * words of memory, and these. Each line of output has the faults, the result, and the memory. */
#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

typedef int32_t i32;
typedef int64_t i64;
typedef float f32;
typedef double f64;
typedef void *ref;
typedef uint64_t word;
typedef void function(void);
typedef word caller(function *f, const word *a);

enum { REGISTERS_LOST = 1, STACK_MISALIGNED = 2, NOT_UNWOUND = 4, LOST_IN_UNWINDING = 8 };
enum { MOST_WORDS = 1024, PATIENCE_SECONDS = 300 };

static word memory[MOST_WORDS] __attribute__((aligned(64)));
static int faults, probed, unwinding;
static jmp_buf unwound;

static inline i32 to_i32(word w) { return (i32) w; }
static inline i64 to_i64(word w) { return (i64) w; }
static inline ref to_ref(word w) { return (ref) w; }
static inline f32 to_f32(word w) { f32 x; memcpy(&x, &w, sizeof x); return x; }
static inline f64 to_f64(word w) { f64 x; memcpy(&x, &w, sizeof x); return x; }
static inline word from_i32(i32 x) { return (word) (i64) x; }
static inline word from_i64(i64 x) { return (word) x; }
static inline word from_f32(f32 x) { i32 w; memcpy(&w, &x, sizeof w); return from_i32(w); }
static inline word from_f64(f64 x) { word w; memcpy(&w, &x, sizeof w); return w; }

#include "cases.h"

/* To hold all these at once, the compiler needs every register that it may use. */
#define FEW(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12)
#define MANY(X) FEW(X) X(13) X(14) X(15) X(16) X(17) X(18) X(19) X(20) X(21) X(22) X(23) X(24) \
  X(25) X(26) X(27) X(28) X(29) X(30) X(31)
static volatile i64 integers[32];
static volatile f64 floats[32];

static _Unwind_Reason_Code go_on(int version, _Unwind_Action actions, _Unwind_Exception_Class class,
    struct _Unwind_Exception *exception, struct _Unwind_Context *context, void *argument) {
  return actions & _UA_END_OF_STACK ? _URC_FATAL_PHASE2_ERROR : _URC_NO_REASON;
}

/* A callee that destroys all that it may. On a second call of its case, it unwinds the stack. */
i64 probe(i64 x) {
  static struct _Unwind_Exception exception;
  probed = 1;
  if ((uintptr_t) __builtin_frame_address(0) % 16 != 0) faults |= STACK_MISALIGNED;
#define READ(n) i64 i##n##_ = integers[n]; f64 f##n##_ = floats[n];
#define WRITE(n) integers[n] = i##n##_; floats[n] = f##n##_;
  MANY(READ)
  MANY(WRITE)
  if (unwinding) {
    _Unwind_ForcedUnwind(&exception, go_on, NULL);
    faults |= NOT_UNWOUND;
    longjmp(unwound, 1);
  }
  return (i64) (3 * (word) x + 1);
}

i32 negate(i32 x) { return (i32) -(uint32_t) x; }

#define FIVE(n) i32 a##n, f32 b##n, i64 c##n, f64 d##n, i32 e##n
#define WORDS(n) from_i32(a##n), from_f32(b##n), from_i64(c##n), from_f64(d##n), from_i32(e##n)
i64 spread(FIVE(0), FIVE(1), FIVE(2), FIVE(3)) {
  word hash = 0, words[] = {WORDS(0), WORDS(1), WORDS(2), WORDS(3)};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) hash = 31 * hash + words[i];
  return (i64) hash;
}

/* What a caller keeps in its registers across the call, and checks however that ends. */
#define MEMBER(n) i64 i##n##_; f64 f##n##_;
struct kept { FEW(MEMBER) };

/* Makes a register worth more to an integer than its save costs. */
#define WANT(n) __asm__ volatile("" : "+r"(kept->i##n##_));

static inline __attribute__((always_inline)) void check(struct kept *kept) {
  FEW(WANT)
#define DIFFERS(n) | (kept->i##n##_ != integers[n]) | (kept->f##n##_ != floats[n])
  if (0 FEW(DIFFERS)) faults |= unwinding ? LOST_IN_UNWINDING : REGISTERS_LOST;
  if (unwinding) longjmp(unwound, 1);
}

static __attribute__((noinline)) word guarded(word index, const word *arguments) {
#define VALUE(n) integers[n], floats[n],
  struct kept values __attribute__((cleanup(check))) = {FEW(VALUE)}, *kept = &values;
  FEW(WANT)
  return cases[index].call(cases[index].f, arguments);
}

static word next(void) {
  word w;
  if (scanf("%" SCNx64, &w) != 1) _exit(0);
  return w;
}

static size_t read_words(word *words) {
  size_t count = next();
  for (size_t i = 0; i < count; i++) words[i] = next();
  return count;
}

int main(void) {
  static word index, result, arguments[MOST_WORDS];
  static size_t words;
  for (int i = 0; i < 32; i++) {
    integers[i] = 0x0101010101010101 * (i + 1);
    floats[i] = 1.0 / (i + 3);
  }
  for (;;) {
    alarm(PATIENCE_SECONDS);
    index = next();
    read_words(arguments);
    words = read_words(memory);
    faults = probed = unwinding = 0;
    result = guarded(index, arguments);
    unwinding = probed;
    if (unwinding && !setjmp(unwound)) guarded(index, arguments);
    printf("%x %" PRIx64, faults, result);
    for (size_t i = 0; i < words; i++) printf(" %" PRIx64, memory[i]);
    printf("\n");
    fflush(stdout);
  }
}
