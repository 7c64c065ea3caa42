/** What this jar asks of the platform, across their class loaders. It is no API. */
@NullMarked
package dev.tenon.embed.internal;

import org.jspecify.annotations.NullMarked;
