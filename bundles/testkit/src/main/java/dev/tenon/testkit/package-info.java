/**
 * What tests of phases share: {@link dev.tenon.testkit.FileTests} runs files of text IR with the
 * expected lines inline, {@link dev.tenon.testkit.RandomTests} runs random functions, and {@link
 * dev.tenon.testkit.TestContext} stands in for a generation.
 *
 * <p>A later release may add components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
