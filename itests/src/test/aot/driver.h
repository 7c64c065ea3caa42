/* The fixed half of the program that the class Driver writes. Link with --wrap=calloc,--wrap=free. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include "code.h"

enum { GUARD = 1 << 16, MOST_ARRAYS = 256 };

static void call(int method);

/* Each array ends where memory does, so that an access beyond it is a crash. */
static char *ends[MOST_ARRAYS];
static int arrays;
static tenon_array latest;
static long allocated;

void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);

void *__wrap_calloc(size_t count, size_t size) {
  void *block = __real_calloc(count, size);
  allocated += block != NULL;
  return block;
}

void __wrap_free(void *block) {
  allocated -= block != NULL;
  if (block) memset(block, 0xdd, malloc_usable_size(block));
  __real_free(block);
}

static long long number(void) {
  long long value;
  if (scanf("%lld", &value) != 1) exit(0);
  return value;
}

static size_t size_of(char letter, int depth) {
  if (depth > 0) return sizeof(tenon_array);
  return strchr("ZB", letter) ? 1 : strchr("CS", letter) ? 2 : strchr("IF", letter) ? 4 : 8;
}

static void take(void *place, char letter, int depth) {
  long long value = number();
  if (depth == 0) {
    memcpy(place, &value, size_of(letter, 0));
    return;
  }
  tenon_array array = {NULL, 0, 0};
  if (value == -2) {
    array = latest;
  } else if (value >= 0) {
    if (!ends[arrays]) {
      char *start = mmap(NULL, 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      if (start == MAP_FAILED || mprotect(start, GUARD, PROT_READ | PROT_WRITE)) abort();
      ends[arrays] = start + GUARD;
    }
    size_t size = size_of(letter, depth - 1);
    array.data = ends[arrays++] - value * size;
    array.length = value;
    for (int i = 0; i < value; i++) take((char *) array.data + i * size, letter, depth - 1);
  }
  *(tenon_array *) place = latest = array;
}

static void show(void *place, char letter, int depth) {
  if (depth > 0) {
    tenon_array *array = place;
    printf(" %d", array->data ? array->length : -1);
    for (int i = 0; i < array->length; i++) {
      show((char *) array->data + i * size_of(letter, depth - 1), letter, depth - 1);
    }
    return;
  }
  long long value = 0;
  memcpy(&value, place, size_of(letter, 0));
  if (letter == 'B') value = (int8_t) value;
  if (letter == 'S') value = (int16_t) value;
  if (letter == 'F' && (value & 0x7fffffff) > 0x7f800000) value = 0x7fc00000;
  if (letter == 'I' || letter == 'F') value = (int32_t) value;
  if (letter == 'D' && (value & INT64_MAX) > 0x7ff0000000000000) value = 0x7ff8000000000000;
  printf(" %lld", value);
}

int main(void) {
  for (;;) {
    int method = number();
    long before = allocated;
    arrays = 0;
    call(method);
    puts(allocated == before ? "" : " and a leak");
    fflush(stdout);
  }
}
