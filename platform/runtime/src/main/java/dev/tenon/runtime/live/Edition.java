package dev.tenon.runtime.live;

import dev.tenon.runtime.Digest;
import java.time.Instant;

/**
 * A generation as the history remembers it. It holds no plug-in, and so no class loader.
 *
 * @param cause the command that made it
 * @param digest that of the resolved manifest
 */
record Edition(int number, Instant time, String cause, Digest digest, Contents contents) {}
