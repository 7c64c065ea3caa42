/** What Tenon tells profilers: events for the flight recorder, and its code for Linux's perf. */
@NullMarked
package dev.tenon.runtime.profiling;

import org.jspecify.annotations.NullMarked;
