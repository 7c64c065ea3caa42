package dev.tenon.runtime.live;

import dev.tenon.runtime.Digest;
import java.time.Instant;
import java.util.List;

/**
 * A generation as the history remembers it. It holds no plug-in, and so no class loader.
 *
 * @param cause the command that made it
 * @param digest that of the resolved manifest
 * @param target the name of its manifest's target
 * @param idle the plug-ins of each installed bundle of which the manifest uses none
 */
record Edition(
    int number,
    Instant time,
    String cause,
    Digest digest,
    String target,
    List<String> idle,
    Contents contents) {}
