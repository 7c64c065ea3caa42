/**
 * What compiled code counts while it runs.
 *
 * <p>The frontend asks its compilation's {@link dev.tenon.count.Counters} for the cells of a {@link
 * dev.tenon.count.Counter}, and builds ops that add to them. The host keeps the cells in the {@link
 * dev.tenon.platform.CountStore}, where later compilations and the platform read them.
 *
 * <p>A later release may add constants to its enums and components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.count;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
