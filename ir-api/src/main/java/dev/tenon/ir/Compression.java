package dev.tenon.ir;

/** How narrow references work: a reference is base + (narrow &lt;&lt; shift), but zero is null. */
public record Compression(long base, int shift) {}
