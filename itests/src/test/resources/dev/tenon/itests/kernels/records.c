/* What a user writes against the header of Shapes. It is C, and C++ too. */
#include <assert.h>
#include <stddef.h>
#include "user.h"

static Shapes_Point pool[2];
static size_t taken;

#ifdef __cplusplus
extern "C"
#endif
void *from_pool(size_t bytes) {
  assert(bytes == sizeof(Shapes_Point));
  return taken < 2 ? &pool[taken++] : NULL;
}

static tenon_array points(void *data, int32_t length, uint32_t bits) {
  tenon_array array = {data, length, TENON_CLASS_Shapes_Point | bits};
  return array;
}

int main(void) {
  Shapes_Point one = {1, 2}, two = {3, 4}, by = {10, 20}, flat[3] = {{5, 6}, {7, 8}, {9, 9}};
  Shapes_Point *gap[3] = {&one, NULL, &two}, *full[3] = {&two, &two, &two};
  int32_t result;

  /* Null goes only where it can be held, and what comes before it has been stored. */
  assert(Shapes_copy(points(gap, 3, 0), points(flat, 3, TENON_FLAT)) == TENON_NULL_POINTER_EXCEPTION);
  assert(flat[0].y == 2 && flat[1].x == 7 && flat[2].x == 9);
  assert(Shapes_copy(points(gap, 3, 0), points(full, 3, TENON_NULL_FREE)) == TENON_NULL_POINTER_EXCEPTION);
  assert(full[0] == &one && full[1] == &two);
  assert(Shapes_tryToClear(points(full, 3, TENON_NULL_FREE), &result) == TENON_OK && result == 2);
  assert(Shapes_tryToClear(points(flat, 3, TENON_FLAT), &result) == TENON_OK && result == 2);
  assert(Shapes_copy(points(gap, 3, 0), points(full, 3, 0)) == TENON_OK && full[1] == NULL);
  assert(taken == 0);

  /* A new record gets new memory, so the one that two elements shared is as it was. */
  full[0] = full[1] = full[2] = &one;
  assert(Shapes_translate(points(full, 3, 0), by) == TENON_OUT_OF_MEMORY_ERROR);
  assert(full[0] == &pool[0] && full[1] == &pool[1] && full[2] == &one);
  assert(one.x == 1 && pool[0].x == 11 && pool[1].y == 22);

  /* The class word and the length are checked. */
  tenon_array others = {flat, 1, TENON_CLASS_Shapes_Segment | TENON_FLAT};
  assert(Shapes_translate(others, by) == TENON_CLASS_CAST_EXCEPTION);
  assert(Shapes_translate(points(flat, -1, TENON_FLAT), by) == TENON_NEGATIVE_ARRAY_SIZE_EXCEPTION);
  assert(Shapes_translate(points(NULL, 3, TENON_FLAT), by) == TENON_NULL_POINTER_EXCEPTION);

  Shapes_Segment segment = {{1, 2}, 3, {4, 5}};
  tenon_array segments = {&segment, 1, TENON_CLASS_Shapes_Segment | TENON_FLAT};
  assert(Shapes_centre(segments, &by) == TENON_OK && by.x == 5.5f && by.y == 6);
  return 0;
}
