#include <inttypes.h>
#include <stdio.h>

#include "kernels.h"

int main(void) {
  int32_t a[] = {1, 2, 3}, b[] = {4, 5, 6}, dot, check, ones;
  int8_t digits[] = {5, 2, 0, 7, 2, 7};
  int64_t gcd;
  double degrees;
  if (Kernels_dot(a, 3, b, 3, &dot) || Kernels_checkDigit(digits, 6, &check)
      || Kernels_gcd(84, -36, &gcd) || Kernels_ones(-16, &ones) || Kernels_wrap(725.5, &degrees)) {
    return 1;
  }
  printf("dot %d, check digit %d, gcd %" PRId64 ", ones %d, degrees %g\n", dot, check, gcd, ones, degrees);
  if (Kernels_dot(a, 3, b, 2, &dot) == TENON_ARRAY_INDEX_OUT_OF_BOUNDS_EXCEPTION) {
    puts("a short array is an error");
  }
  return 0;
}
