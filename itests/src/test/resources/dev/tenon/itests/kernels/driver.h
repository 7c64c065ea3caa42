/* What every Driver has. It reads calls and writes answers as hexadecimal words: see Call.java. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void (*mover)(void *);

/* Whether the move_ functions write their values, or read them. */
static bool writing;

static uint64_t next(void) {
  unsigned long long word;
  if (scanf("%llx", &word) != 1) exit(2);
  return word;
}

static void move_bytes(void *at, size_t size) {
  uint64_t word = writing ? 0 : next();
  if (writing) {
    memcpy(&word, at, size);
    printf(" %llx", (unsigned long long) word);
  } else {
    memcpy(at, &word, size);
  }
}

/* All NaNs are written as one. */
#define PRIMITIVE(name, type, nan)                      \
  typedef type of_##name;                               \
  void move_##name(void *at) {                          \
    if (writing && *(type *) at != *(type *) at) {      \
      printf(" " nan);                                  \
    } else {                                            \
      move_bytes(at, sizeof(type));                     \
    }                                                   \
  }

PRIMITIVE(boolean, bool, "")
PRIMITIVE(byte, int8_t, "")
PRIMITIVE(short, int16_t, "")
PRIMITIVE(char, uint16_t, "")
PRIMITIVE(int, int32_t, "")
PRIMITIVE(long, int64_t, "")
PRIMITIVE(float, float, "7fc00000")
PRIMITIVE(double, double, "7ff8000000000000")

enum { MOST_PARAMETERS = 80, ROOM = 1 << 16 };

struct {
  tenon_array it;
  bool own;
  size_t size;
  mover move;
  char *room;
} arrays[MOST_PARAMETERS];

/* An array lies at either end of its room by turns, and what is beyond that cannot be touched. */
static void *place(int index, size_t bytes) {
  static unsigned turn;
  if (!arrays[index].room) {
    char *all = mmap(0, 3 * ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED || mprotect(all + ROOM, ROOM, PROT_READ | PROT_WRITE)) exit(3);
    arrays[index].room = all + ROOM;
  }
  return arrays[index].room + (++turn % 3 ? ROOM - bytes : 0);
}

static bool has_pointers(tenon_array array) {
  return array.klass && !(array.klass & TENON_FLAT);
}

/* The class is zero for primitives. */
void read_array(int index, size_t size, mover move, uint32_t klass) {
  static const uint32_t LAYOUTS[] = {0, TENON_NULL_FREE, TENON_FLAT, TENON_FLAT | TENON_NULL_FREE};
  uint64_t how = next();
  arrays[index].own = how == 1;
  if (how != 1) {
    arrays[index].it = how == 0 ? (tenon_array){0, 0, 0} : arrays[how - 2].it;
    return;
  }
  uint32_t bits = LAYOUTS[next()];
  tenon_array array = {0, (int32_t) next(), klass ? klass | bits : 0};
  array.data = place(index, array.length * (has_pointers(array) ? sizeof(void *) : size));
  for (int i = 0; i < array.length; i++) {
    bool present = !klass || next();
    void *at = (char *) array.data + i * size;
    if (has_pointers(array)) at = ((void **) array.data)[i] = present ? malloc(size) : 0;
    if (present) move(at);
  }
  arrays[index].it = array;
  arrays[index].size = size;
  arrays[index].move = move;
}

void write_array(int index, const char *name) {
  tenon_array array = arrays[index].it;
  if (!arrays[index].own) return;
  printf(" %s:", name);
  for (int i = 0; i < array.length; i++) {
    void *at = has_pointers(array) ? ((void **) array.data)[i]
                                   : (char *) array.data + i * arrays[index].size;
    if (array.klass) printf(at ? " 1" : " 0");
    if (at) arrays[index].move(at);
  }
}

/* Wipes the stack first, which shows a pointer into a frame that is gone. */
static void begin_answer(const char *outcome) {
  volatile char below[1 << 14];
  for (size_t i = 0; i < sizeof below; i++) below[i] = 0x5a;
  writing = true;
  printf("%s", outcome);
}

static int serve(void (*const calls[])(void)) {
  unsigned index;
  alarm(300);
  while (scanf("%x", &index) == 1) {
    writing = false;
    calls[index]();
    printf("\n");
    fflush(stdout);
  }
  return 0;
}
