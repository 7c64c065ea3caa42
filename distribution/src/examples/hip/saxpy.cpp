// Launches Kernels.saxpy through HIP, and checks its result.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "kernels.h"

static void check(hipError_t status, const char *what) {
  if (status != hipSuccess) {
    std::fprintf(stderr, "%s: %s\n", what, hipGetErrorString(status));
    std::exit(1);
  }
}

template <typename T> static T *onDevice(const std::vector<T> &values) {
  void *copy;
  size_t bytes = values.size() * sizeof(T);
  check(hipMalloc(&copy, bytes), "allocating");
  check(hipMemcpy(copy, values.data(), bytes, hipMemcpyHostToDevice), "copying in");
  return static_cast<T *>(copy);
}

int main() {
  hipModule_t module;
  hipFunction_t saxpy;
  check(hipModuleLoad(&module, "kernels.hsaco"), "kernels.hsaco");
  check(hipModuleGetFunction(&saxpy, module, "Kernels_saxpy"), "Kernels_saxpy");

  const int32_t n = 1000;
  std::vector<float> x(n, 3), y(n, 1);
  Kernels_saxpy_arguments arguments = {
      2.5f, onDevice(x), n, onDevice(y), n, onDevice(std::vector<int32_t>{TENON_OK}), n};
  size_t size = sizeof arguments;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  const unsigned group = Kernels_saxpy_group_size;
  check(hipModuleLaunchKernel(saxpy, (n + group - 1) / group, 1, 1, group, 1, 1, 0, nullptr, nullptr, extra),
        "launching");

  int32_t error;
  check(hipMemcpy(&error, arguments.error, sizeof error, hipMemcpyDeviceToHost), "running");
  check(hipMemcpy(y.data(), arguments.y, n * sizeof(float), hipMemcpyDeviceToHost), "copying out");
  std::printf("error code %d, y[%d] = %g\n", error, n - 1, y.back());
  return error == TENON_OK && y == std::vector<float>(n, 8.5f) ? 0 : 1;
}
