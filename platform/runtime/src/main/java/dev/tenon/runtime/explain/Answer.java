package dev.tenon.runtime.explain;

import java.util.List;

/**
 * What {@code explain} has found for some patterns.
 *
 * @param omitted how many more methods match
 * @param notes sentences on what is missing, and why it may be
 */
record Answer(List<Explanation> methods, int omitted, List<String> notes) {}
