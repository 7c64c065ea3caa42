/**
 * Manifests as they are written. Their shape is checked here; their names mean something only once
 * they are resolved against the installed bundles.
 */
@NullMarked
package dev.tenon.runtime.manifest;

import org.jspecify.annotations.NullMarked;
