/* Calls the functions in one file, and writes what they do to another.
 *
 * The input is words. Each function has the length of its code and the count of its calls, the
 * code, and for each call a length and that much memory; all is padded to two words. The output has
 * each call's result and memory, and is complete up to a call that crashes. */
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef int64_t word;

static word outcome[2 + 1024] __attribute__((aligned(16)));

int main(int argc, char **argv) {
  int in = open(argv[1], O_RDONLY), out = open(argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0600);
  off_t size = lseek(in, 0, SEEK_END);
  word *next = mmap(0, size, PROT_READ | PROT_EXEC, MAP_PRIVATE, in, 0);
  if (out < 0 || next == MAP_FAILED) return 2;
  for (word *end = next + size / sizeof(word); next < end;) {
    word (*function)(word *) = (word (*)(word *)) (next + 2);
    word calls = next[1];
    for (next += 2 + next[0]; calls > 0; calls--) {
      word length = next[0];
      memcpy(outcome + 2, next + 2, length * sizeof(word));
      outcome[1] = function(outcome + 2);
      if (write(out, outcome + 1, (1 + length) * sizeof(word)) < 0) return 2;
      next += 2 + (length + 1) / 2 * 2;
    }
  }
  return 0;
}
