package dev.tenon.code;

import java.util.List;

/**
 * What a pass that checks code has found, which may be nothing. The pass leaves it in the unit for
 * a report, even if it then fails.
 */
public record Findings(List<String> errors, List<String> warnings) {}
