package dev.tenon.runtime.jit;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.runtime.profiling.SourceLine;
import java.util.List;

/**
 * What the {@link Chronicle} is told of a request. It holds nothing of any bundle.
 *
 * @param code empty if there is none
 * @param emitted the {@link System#nanoTime} just before the code was installed
 */
record Ending(
    CompilationRecord record,
    @SuppressWarnings("ArrayRecordComponent") byte[] code,
    List<SourceLine> lines,
    long emitted) {}
