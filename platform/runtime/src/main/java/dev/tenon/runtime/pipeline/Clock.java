package dev.tenon.runtime.pipeline;

import java.lang.management.ManagementFactory;

/** The time that budgets go by, in nanoseconds. */
interface Clock {
  Clock SYSTEM =
      new Clock() {
        @Override
        public long wall() {
          return System.nanoTime();
        }

        @Override
        public long processor(Thread thread) {
          return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId());
        }
      };

  /** Is cheap to read. */
  long wall();

  /** Is dear to read, and negative if the application has switched the CPU clocks off. */
  long processor(Thread thread);
}
