package dev.tenon.codegen.mir;

/**
 * The payload of an instruction that the allocator inserted: a copy, a spill, a reload or the
 * making of a constant. It never goes from memory to memory.
 *
 * <p>A move from {@link Place#CONSTANT}, whether to a register or to memory, may destroy the
 * condition flags and the scratch registers. Any other must leave the scratch registers alone.
 *
 * @param value the value moved, which gives the type and a constant's payload
 * @param from the {@link Place} read
 * @param to the {@link Place} written
 */
public record Move(int value, int from, int to) {}
