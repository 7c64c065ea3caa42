/**
 * Passes over machine IR on either side of the allocator: those that finish what selection began,
 * and the one that tidies the execution mask and the branches once it is known which copies stay.
 */
@NullMarked
package dev.tenon.target.gcn.improve;

import org.jspecify.annotations.NullMarked;
