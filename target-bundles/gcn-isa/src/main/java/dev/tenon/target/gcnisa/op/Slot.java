package dev.tenon.target.gcnisa.op;

/** One operand or result of an opcode. */
public record Slot(Role role, ValueType type) {}
