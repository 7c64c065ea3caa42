package dev.tenon.interpreter;

import dev.tenon.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A place within an object: a field, an element, or a byte or reference of raw memory.
 *
 * @param name what tells it from the object's other cells
 * @param type what it may hold before the run writes it
 * @param immutable whether other code leaves it alone
 * @param literal what the class model says that it holds, if it says
 */
record Cell(String name, Type type, boolean immutable, @Nullable Object literal) {}
