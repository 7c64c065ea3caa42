package dev.tenon.code;

import dev.tenon.ir.FrameState;
import java.util.List;

/**
 * What the collector and the deoptimizer need to know at one place in the code.
 *
 * @param values a location for each of {@link FrameState#variables}, in that order
 * @param references every location that holds a live full reference, each once
 * @param narrowReferences the same for narrow references
 */
public record Safepoint(
    FrameState state,
    List<Location> values,
    List<Location> references,
    List<Location> narrowReferences) {}
