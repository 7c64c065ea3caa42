/** Changes the order of instructions within blocks, so that the wave waits less. */
@NullMarked
package dev.tenon.target.gcn.schedule;

import org.jspecify.annotations.NullMarked;
