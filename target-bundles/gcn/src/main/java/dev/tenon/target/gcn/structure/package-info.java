/**
 * Brings any control flow into the shape in which a wave can run it, and finds out what the lanes
 * of a wave agree on. All of it works on Tenon's IR.
 */
@NullMarked
package dev.tenon.target.gcn.structure;

import org.jspecify.annotations.NullMarked;
