/**
 * What bundles implement and what they are given.
 *
 * <p>A bundle offers a {@link dev.tenon.plugin.Phase}, {@link dev.tenon.plugin.Target}, {@link
 * dev.tenon.plugin.Pass}, {@link dev.tenon.plugin.Linkage}, {@link dev.tenon.plugin.Reporter} or
 * {@link dev.tenon.platform.JitHost} as a Declarative Services component. One instance serves many
 * threads at once, so it keeps no state of a compilation.
 *
 * <p>A later release may add constants to its enums and components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
