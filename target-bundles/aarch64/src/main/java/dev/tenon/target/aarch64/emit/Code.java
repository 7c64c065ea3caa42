package dev.tenon.target.aarch64.emit;

import dev.tenon.codegen.emit.Payload;

/** The payload of a selected machine instruction: how to write it once its operands have places. */
public interface Code extends Payload<Emitter> {}
