/** The platform's side of {@code --report}: it shows compilations to the bundles' reporter. */
@NullMarked
package dev.tenon.runtime.report;

import org.jspecify.annotations.NullMarked;
