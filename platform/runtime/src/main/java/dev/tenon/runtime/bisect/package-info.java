/**
 * What passes between {@code tenon bisect} and the JVMs that its command starts. An environment
 * variable names a directory. Each JVM finds an {@link dev.tenon.runtime.bisect.Experiment} there,
 * and leaves a {@link dev.tenon.runtime.bisect.Report}.
 */
@NullMarked
package dev.tenon.runtime.bisect;

import org.jspecify.annotations.NullMarked;
