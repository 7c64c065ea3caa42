// Java's calling convention and checks, for the OpenCL C twins of the kernels beside this file.
// There is no device library, so everything comes from clang's built-in functions.

#pragma once

#define GROUP 256
#define LOCAL_ID ((int)__builtin_amdgcn_workitem_id_x())
#define GROUP_ID ((int)__builtin_amdgcn_workgroup_id_x())

#define byte char

#define ARRAY(type, name) __global type *name, int name##_length
#define SHARED(type, name, length) __local type name[length]; const int name##_length = length

#define KERNEL(name, ...)                                             \
  __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void    \
  name(__VA_ARGS__, __global int *error, int items)

#define ITEM(i)                        \
  int i = GROUP_ID * GROUP + LOCAL_ID; \
  if (i >= items) return

#define REQUIRE(condition, code) if (!(condition)) { *error = code; return; }

#define AT(array, index) (*({                      \
  uint array##_at = (index);                       \
  REQUIRE(array##_at < (uint)array##_length, 2);   \
  &array[array##_at];                              \
}))

#define DIVISOR(value) ({ __auto_type divisor = (value); REQUIRE(divisor != 0, 3); divisor; })

#define MIN(a, b) __builtin_elementwise_min(a, b)
#define MAX(a, b) __builtin_elementwise_max(a, b)
#define ATOMIC(name, place, value) \
  __scoped_atomic_fetch_##name(&(place), value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)

#define BARRIER()                                          \
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");   \
  __builtin_amdgcn_s_barrier();                            \
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup")

#define READ_LANE(value, lane) __builtin_amdgcn_ds_bpermute((lane) << 2, value)
