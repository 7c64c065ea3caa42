package dev.tenon.analysis.internal;

import dev.tenon.analysis.DeadCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One round of copying loops: any number of {@link Fragment}s that do not overlap are opened and
 * rebuilt, one after the other, and then the SSA form is repaired for all of them in one walk.
 *
 * <p>Opening a fragment takes the jump away from its preheader, and leaves the builder there. From
 * there the caller builds any control flow out of {@link Copy copies}, and may end with the
 * original or let that die. This versions a loop:
 *
 * <pre>
 * Fragment fragment = copying.open(loop);
 * builder.leaveIf(unsafe, Builder.RARE, loop.header(), fragment.entryArguments());
 * fragment.copy().assume(inRange, true).whole(fragment.entryArguments());
 * copying.repair();
 * </pre>
 *
 * <p>Until the repair, the {@link LoopNest} stays good for the loops that are {@link #isFree free},
 * and their values may be used as if nothing had been copied. The original's instructions must not
 * be replaced, unless by a value that is right after every copy.
 */
public final class Copying {
  private final Builder builder;

  /** By the id of an original value: its fragment, and its number among that fragment's values. */
  private final @Nullable Fragment[] owners;

  private final int[] numbers;

  /** By block id: the fragment that it belongs to, or was built for. */
  private @Nullable Fragment[] regions;

  /** By block id: the copy that built its terminator. */
  private @Nullable Copy[] copies;

  /** By the id of an original block: its index among its fragment's blocks. */
  private final int[] places;

  private final List<Block> formerHeaders = new ArrayList<>(0);
  private @Nullable Fragment current;
  private int firstNewBlock;

  /** Copies are built with this builder. Values made from now on cannot be copied in this round. */
  public Copying(Builder builder) {
    Function function = builder.function();
    this.builder = builder;
    owners = new Fragment[function.valueCount()];
    numbers = new int[function.valueCount()];
    regions = new Fragment[function.blockCount()];
    copies = new Copy[function.blockCount()];
    places = new int[function.blockCount()];
  }

  /** Whether no loop inside or around this one has been opened. */
  public boolean isFree(CanonicalLoop loop) {
    for (Block block : loop.blocks()) {
      if (regions[block.id()] != null) {
        return false;
      }
    }
    return true;
  }

  /** Opens all of a loop. */
  public Fragment open(CanonicalLoop loop) {
    return open(loop, loop.blocks(), false);
  }

  /**
   * Opens just the top of a loop. A copy's inside leads into the rest of it, so the loop is
   * rotated.
   *
   * @param top the header first, then blocks whose predecessors are all among these; not the latch
   */
  public Fragment openTop(CanonicalLoop loop, List<Block> top) {
    formerHeaders.add(loop.header());
    return open(loop, new ArrayList<>(top), true);
  }

  /** A catch cannot share the block that takes its exception, so that is part of the fragment. */
  private Fragment open(CanonicalLoop loop, List<Block> blocks, boolean reentered) {
    if (!isFree(loop)) {
      throw new IllegalArgumentException(loop.loop() + " overlaps a fragment that is open");
    }
    close();
    for (int i = blocks.size() - 1; i >= 0; i--) {
      Instruction end = blocks.get(i).terminator();
      if (end.op() == Op.CATCH && !loop.contains(end.edge(1).target())) {
        blocks.add(end.edge(1).target());
      }
    }
    Fragment fragment = new Fragment(this, loop, blocks, reentered);
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      regions[block.id()] = fragment;
      places[block.id()] = i;
      for (int p = 0; p < block.parameterCount(); p++) {
        claim(block.parameter(p), fragment);
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        claim(at, fragment);
      }
    }
    Instruction jump = loop.entry().source().terminator();
    Block preheader = builder.before(jump).leave();
    jump.remove();
    regions[preheader.id()] = fragment;
    builder.at(preheader);
    current = fragment;
    firstNewBlock = builder.function().blockCount();
    return fragment;
  }

  private void claim(Value value, Fragment fragment) {
    owners[value.id()] = fragment;
    numbers[value.id()] = fragment.valueCount++;
  }

  /** The blocks made since a fragment was opened are part of its region. */
  private void close() {
    if (current != null) {
      makeRoom();
      Arrays.fill(regions, firstNewBlock, builder.function().blockCount(), current);
    }
  }

  private void makeRoom() {
    int count = builder.function().blockCount();
    if (count > regions.length) {
      regions = Arrays.copyOf(regions, count * 2);
      copies = Arrays.copyOf(copies, count * 2);
    }
  }

  /**
   * Ends the round. Each use of a fragment's value beyond it gets the value of the copy that
   * control came from, and what the copies left dead is removed, cycles of parameters too.
   *
   * @return whether any fragment was opened, so that all analyses are out of date
   */
  public boolean repair() {
    if (current == null) {
      return false;
    }
    close();
    current = null;
    new LiveOuts(this, builder.function()).run();
    for (Block header : formerHeaders) {
      passParametersOn(header);
    }
    DeadCode.remove(builder.function());
    return true;
  }

  /** After a rotation, only the latch leads here. Parameters would hide what is invariant. */
  private void passParametersOn(Block header) {
    for (int i = header.parameterCount() - 1; i >= 0 && header.predecessorCount() == 1; i--) {
      Parameter parameter = header.parameter(i);
      Value argument = header.predecessor(0).argument(i);
      builder.before(Objects.requireNonNull(header.first()));
      parameter.replaceWith(Copy.narrowed(argument, parameter.type(), builder));
      header.removeParameter(i);
    }
  }

  Builder builder() {
    return builder;
  }

  @Nullable Fragment ownerOf(Value value) {
    return value.id() < owners.length ? owners[value.id()] : null;
  }

  int numberOf(Value owned) {
    return numbers[owned.id()];
  }

  @Nullable Fragment regionOf(Block block) {
    return block.id() < regions.length ? regions[block.id()] : null;
  }

  /** An original block's index among the fragment's blocks, or -1 if it is none of them. */
  int placeOf(Block block, Fragment fragment) {
    int place = block.id() < places.length ? places[block.id()] : -1;
    List<Block> blocks = fragment.blocks;
    return place >= 0 && place < blocks.size() && blocks.get(place) == block ? place : -1;
  }

  @Nullable Copy copyEnding(Block block) {
    return copies[block.id()];
  }

  void noteEnd(Block block, Copy copy) {
    makeRoom();
    copies[block.id()] = copy;
  }
}
