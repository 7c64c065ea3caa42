package dev.tenon.ir;

/**
 * A block of the function's stack frame, aligned to eight bytes. Equal areas are the same memory.
 * The collector does not look inside.
 */
public record FrameArea(String name, int bytes) {}
