package dev.tenon.analysis.internal;

import java.util.List;

/**
 * How an integer value changes from one iteration of a loop to the next.
 *
 * @param progression in each iteration, the value is this cut to its own width
 * @param provisos that is so only in iterations where none of these is negative. They say that an
 *     int which is widened on the way has not wrapped around; other inductions have none.
 */
public record Induction(Progression progression, List<Progression> provisos) {}
