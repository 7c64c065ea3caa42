/** The target for AMD's GCN and CDNA processors: its components, and the order of its passes. */
@NullMarked
package dev.tenon.target.gcn;

import org.jspecify.annotations.NullMarked;
