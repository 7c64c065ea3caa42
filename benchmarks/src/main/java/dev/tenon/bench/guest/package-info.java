/** The programs that run in a measured JVM. They use nothing of Tenon, and print their results. */
@NullMarked
package dev.tenon.bench.guest;

import org.jspecify.annotations.NullMarked;
