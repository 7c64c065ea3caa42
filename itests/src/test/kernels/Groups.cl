#include "kernel.h"

#define TILE 16
#define LANE_ID (LOCAL_ID & 63)

KERNEL(Groups_reduce, ARRAY(int, values), ARRAY(int, total)) {
  SHARED(int, partial, GROUP);
  ITEM(i);
  int id = LOCAL_ID;
  AT(partial, id) = i < values_length ? AT(values, i) : 0;
  BARRIER();
  for (int rest = GROUP / 2; rest > 0; rest >>= 1) {
    if (id < rest) {
      AT(partial, id) += AT(partial, id + rest);
    }
    BARRIER();
  }
  if (id == 0) {
    ATOMIC(add, AT(total, 0), AT(partial, 0));
  }
}

KERNEL(Groups_tiledProduct, ARRAY(float, a), ARRAY(float, b), int side, ARRAY(float, c)) {
  SHARED(float, left, GROUP);
  SHARED(float, right, GROUP);
  ITEM(i);
  int id = LOCAL_ID;
  int x = id % TILE;
  int y = id / TILE;
  int tiles = side / TILE;
  int row = GROUP_ID / DIVISOR(tiles) * TILE + y;
  int column = GROUP_ID % tiles * TILE + x;
  float sum = 0;
  for (int start = 0; start < side; start += TILE) {
    AT(left, id) = AT(a, row * side + start + x);
    AT(right, id) = AT(b, (start + y) * side + column);
    BARRIER();
    for (int k = 0; k < TILE; k++) {
      sum = __builtin_fmaf(AT(left, y * TILE + k), AT(right, k * TILE + x), sum);
    }
    BARRIER();
  }
  AT(c, row * side + column) = sum;
}

KERNEL(Groups_histogram, ARRAY(byte, data), int stride, ARRAY(int, bins)) {
  SHARED(int, counts, GROUP);
  ITEM(i);
  int id = LOCAL_ID;
  AT(counts, id) = 0;
  BARRIER();
  for (int k = i; k < data_length; k += stride) {
    ATOMIC(add, AT(counts, AT(data, k) & 255), 1);
  }
  BARRIER();
  ATOMIC(add, AT(bins, id), AT(counts, id));
}

KERNEL(Groups_scan, ARRAY(long, values)) {
  SHARED(long, sums, GROUP);
  ITEM(i);
  int id = LOCAL_ID;
  long sum = AT(values, i);
  for (int distance = 1; distance < GROUP; distance <<= 1) {
    AT(sums, id) = sum;
    BARRIER();
    if (id >= distance) {
      sum += AT(sums, id - distance);
    }
    BARRIER();
  }
  AT(values, i) = sum;
}

KERNEL(Groups_bitonicSort, ARRAY(int, keys)) {
  SHARED(int, sorted, GROUP);
  ITEM(i);
  int id = LOCAL_ID;
  int key = AT(keys, i);
  for (int run = 2; run <= GROUP; run <<= 1) {
    for (int distance = run >> 1; distance > 0; distance >>= 1) {
      AT(sorted, id) = key;
      BARRIER();
      int other = AT(sorted, id ^ distance);
      bool keepsLess = ((id & distance) == 0) == ((id & run) == 0);
      key = keepsLess ? MIN(key, other) : MAX(key, other);
      BARRIER();
    }
  }
  AT(keys, i) = key;
}

KERNEL(Groups_waveSum, ARRAY(int, values), ARRAY(int, sums)) {
  ITEM(i);
  int sum = AT(values, i);
  for (int distance = 32; distance > 0; distance >>= 1) {
    sum += READ_LANE(sum, LANE_ID ^ distance);
  }
  if (LANE_ID == 0) {
    AT(sums, i >> 6) = sum;
  }
}

KERNEL(Groups_compact, ARRAY(float, values), ARRAY(float, out)) {
  ITEM(i);
  float value = AT(values, i);
  ulong votes = __builtin_amdgcn_ballot_w64(value > 0);
  if (value > 0) {
    AT(out, (i & -64) + __builtin_popcountl(votes & ((1UL << LANE_ID) - 1))) = value;
  }
}

KERNEL(Groups_extremes, ARRAY(long, values), ARRAY(int, buckets), ARRAY(long, least),
       ARRAY(long, greatest)) {
  ITEM(i);
  long value = AT(values, i);
  int bucket = AT(buckets, i);
  ATOMIC(min, AT(least, bucket), value);
  ATOMIC(max, AT(greatest, bucket), value);
}
