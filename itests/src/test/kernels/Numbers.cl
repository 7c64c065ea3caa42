#include "kernel.h"

__constant int REMAINDERS[] = {
  0x00000000, 0x1DB71064, 0x3B6E20C8, 0x26D930AC, 0x76DC4190, 0x6B6B51F4, 0x4DB26158, 0x5005713C,
  0xEDB88320, 0xF00F9344, 0xD6D6A3E8, 0xCB61B38C, 0x9B64C2B0, 0x86D3D2D4, 0xA00AE278, 0xBDBDF21C
};

KERNEL(Numbers_hash64, ARRAY(long, keys), long seed, ARRAY(long, out)) {
  ITEM(i);
  ulong h = __builtin_rotateleft64(AT(keys, i) * 0x87C37B91114253D5UL, 31);
  h = seed ^ h * 0x4CF5AD432745937FUL;
  h = (h ^ h >> 33) * 0xFF51AFD7ED558CCDUL;
  h = (h ^ h >> 33) * 0xC4CEB9FE1A85EC53UL;
  AT(out, i) = h ^ h >> 33;
}

KERNEL(Numbers_crc32, ARRAY(byte, data), int size, ARRAY(int, out)) {
  ITEM(i);
  uint crc = -1;
  for (int k = 0; k < size; k++) {
    crc ^= AT(data, i * size + k) & 255;
    crc = REMAINDERS[crc & 15] ^ crc >> 4;
    crc = REMAINDERS[crc & 15] ^ crc >> 4;
  }
  AT(out, i) = ~crc;
}

// C leaves MIN_VALUE / -1 undefined, and a cast of a float that no int holds. On these chips both
// give what Java does, so the twins do not pay for them.
KERNEL(Numbers_divideInts, ARRAY(int, a), ARRAY(int, b)) {
  ITEM(i);
  int x = AT(a, i);
  int y = AT(b, i);
  AT(a, i) = x / DIVISOR(y);
  AT(b, i) = x % y + x / 7;
}

KERNEL(Numbers_divideLongs, ARRAY(long, a), ARRAY(long, b)) {
  ITEM(i);
  long x = AT(a, i);
  long y = AT(b, i);
  AT(a, i) = x / DIVISOR(y);
  AT(b, i) = x % y + x / 1000;
}

KERNEL(Numbers_divideFloats, ARRAY(float, a), ARRAY(float, b)) {
  ITEM(i);
  float x = AT(a, i);
  float y = AT(b, i);
  AT(a, i) = x / y;
  AT(b, i) = __builtin_sqrtf(y);
}

KERNEL(Numbers_divideDoubles, ARRAY(double, a), ARRAY(double, b)) {
  ITEM(i);
  double x = AT(a, i);
  double y = AT(b, i);
  AT(a, i) = x / y;
  AT(b, i) = __builtin_sqrt(y);
}

KERNEL(Numbers_convert, ARRAY(int, ints), ARRAY(long, longs), ARRAY(float, floats),
       ARRAY(double, doubles)) {
  ITEM(i);
  int a = AT(ints, i);
  long b = AT(longs, i);
  float c = AT(floats, i);
  double d = AT(doubles, i);
  AT(ints, i) = (int)c ^ (int)d;
  AT(longs, i) = d != d ? 0 : d >= 0x1p63 ? LONG_MAX : d < -0x1p63 ? LONG_MIN : (long)d;
  AT(floats, i) = (float)b + (float)d;
  AT(doubles, i) = (double)b + a;
}

KERNEL(Numbers_round, ARRAY(double, a), ARRAY(float, b)) {
  ITEM(i);
  double x = AT(a, i);
  float y = AT(b, i);
  AT(a, i) = __builtin_floor(x) + __builtin_rint(x * 0.5) - __builtin_ceil(__builtin_fabs(x));
  float z = x;
  AT(b, i) = __builtin_isunordered(y, z) ? NAN : __builtin_fmaxf(__builtin_fminf(y, z), -0.0f);
}

KERNEL(Numbers_bits, ARRAY(long, values), ARRAY(int, out)) {
  ITEM(i);
  long x = AT(values, i);
  uint low = x;
  int counts = __builtin_popcountl(x) + 64 * __builtin_clzg((ulong)x, 64);
  AT(out, i) = counts + __builtin_ctzg(low, 32) ^ __builtin_bitreverse32(low);
  AT(values, i) = __builtin_bswap64(x) ^ x << i ^ x >> low;
}

#define POSITION(k) (float3)(AT(bodies, 4 * k), AT(bodies, 4 * k + 1), AT(bodies, 4 * k + 2))

KERNEL(Numbers_gravity, ARRAY(float, bodies), int count, ARRAY(float, out)) {
  ITEM(i);
  float3 own = POSITION(i);
  float3 pull = 0;
  for (int k = 0; k < count; k++) {
    float3 apart = POSITION(k) - own;
    float square = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + 0.01f;
    pull += apart * (AT(bodies, 4 * k + 3) / (square * __builtin_sqrtf(square)));
  }
  AT(out, 3 * i) = pull.x;
  AT(out, 3 * i + 1) = pull.y;
  AT(out, 3 * i + 2) = pull.z;
}

#define LINKS 144

static ulong next(ulong link) {
  return link + (link << 10) ^ link >> 7;
}

KERNEL(Numbers_spill, ARRAY(long, values)) {
  ITEM(i);
  ulong chain[LINKS];
  ulong sum = AT(values, i);
#pragma unroll
  for (int k = 0; k < LINKS; k++) {
    sum = chain[k] = next(sum);
  }
#pragma unroll
  for (int k = LINKS - 1; k >= 0; k--) {
    sum = next(sum) ^ chain[k];
  }
  AT(values, i) = sum;
}
