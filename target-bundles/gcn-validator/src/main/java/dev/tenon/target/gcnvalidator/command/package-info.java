/** The service behind {@code tenon gcn validate}. */
@NullMarked
package dev.tenon.target.gcnvalidator.command;

import org.jspecify.annotations.NullMarked;
