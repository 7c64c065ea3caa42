/** The private OSGi framework. No other part of the platform uses OSGi's types. */
@NullMarked
package dev.tenon.runtime.osgi;

import org.jspecify.annotations.NullMarked;
