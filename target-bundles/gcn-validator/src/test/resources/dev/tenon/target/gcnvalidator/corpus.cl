// Kernels that draw as many kinds of instruction, wait and hazard from clang as a few lines can.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define ID (__builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x())
typedef unsigned char uchar;
typedef unsigned int uint;
typedef uchar uchar4 __attribute__((ext_vector_type(4)));
typedef short short2 __attribute__((ext_vector_type(2)));
typedef half half2 __attribute__((ext_vector_type(2)));
typedef float float4 __attribute__((ext_vector_type(4)));

kernel void divide(global float *f, global double *d, global long *l, global int *n, int by) {
  int i = ID;
  f[i] = __builtin_sqrtf(f[i] / f[i + 1]) + __builtin_floorf(f[i + 2]);
  d[i] = __builtin_sqrt(d[i] / d[i + 1]) + (double) l[i];
  l[i] = l[i] / l[i + 1] + (long) d[i + 3];
  n[i] = n[i] % by + __builtin_popcount(n[i + 1]) + __builtin_clz(n[i + 2]);
}

kernel void narrow(global uchar4 *b, global short2 *s, global half2 *h, global char *c) {
  int i = ID;
  b[i] = b[i] * b[i + 1] + (b[i + 2] >> (uchar4) 1);
  s[i] = s[i] * s[i + 1] - (short2) (c[i], c[i + 7]);
  h[i] = h[i] * h[i + 1] + (half) c[i + 1];
}

kernel void share(global int *a, global float4 *v, int n) {
  local int tile[256];
  int lane = __builtin_amdgcn_workitem_id_x();
  tile[lane] = a[ID];
  for (int step = 128; step > 0; step /= 2) {
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
    __builtin_amdgcn_s_barrier();
    if (lane < step) tile[lane] += tile[lane + step];
  }
  int sum = tile[lane] + __builtin_amdgcn_update_dpp(0, tile[0], 0x111, 15, 15, true);
  sum += __builtin_amdgcn_readlane(sum, __builtin_amdgcn_readfirstlane(sum) & 63);
  __sync_fetch_and_add(&a[sum & n], __builtin_amdgcn_ds_bpermute(n, sum));
  v[ID] = v[ID] * v[ID + n] + 1.5f;
}

constant int table[] = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3};

__attribute__((noinline)) int mix(int x) { return x * table[x & 15] + 1; }

kernel void branch(global int *a, int n) {
  int own[100];
  for (int i = 0; i < n; i++) own[i] = a[i] + ID;
  int x = own[a[ID]];
  while (x != 1) {
    switch (x & 3) {
      case 0: x >>= 2; break;
      case 1: x = mix(x); break;
      default: x = own[x & 63];
    }
  }
  a[ID] = x;
}
