package dev.tenon.runtime.pipeline;

import java.util.Set;

/**
 * One use of a phase, a pass or a target, with its options checked.
 *
 * @param id its name, unless the manifest gave it an id
 * @param properties those that the function has afterwards; none for a target
 */
public record Step<T>(String id, T plugin, Options options, Set<String> properties) {}
