package dev.tenon.plugin;

import dev.tenon.ir.Type;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * How a host lays out objects that have no identity. Phases know nothing else of flat arrays.
 *
 * <p>An array's {@linkplain ArrayProperty properties} are bits in its <em>class word</em>. The rest
 * of that word says which class it is of. An array that bytecode makes, or that is a constant, has
 * none of the properties.
 */
@ProviderType
public interface ValueLayouts {
  /** Those of a host in which every object has an identity. */
  ValueLayouts NONE =
      new ValueLayouts() {
        @Override
        public @Nullable FlatLayout flatLayout(JavaClass type) {
          return null;
        }

        @Override
        public long bits(ArrayProperty property) {
          return 0;
        }

        @Override
        public long classId(JavaClass type) {
          throw new UnsupportedOperationException("the host has no class words with properties");
        }
      };

  /** The layout of a final class whose arrays may have properties; null for any other class. */
  @Nullable FlatLayout flatLayout(JavaClass type);

  /** The bits of a class word of which any gives an array the property. */
  long bits(ArrayProperty property);

  /** The class word of an instance of exactly this class, if it has none of the properties. */
  long classId(JavaClass type);

  /** Whether an object of this type may be an array with any of the properties. */
  default boolean mayHaveProperties(Type type) {
    if (bits(ArrayProperty.NULL_FREE) == 0 || type.isNull()) {
      return false;
    }
    JavaClass bound = type.bound();
    JavaClass element = bound == null ? null : bound.component();
    if (element == null) {
      return bound == null || (!type.exact() && bound.superclass() == null);
    }
    return flatLayout(element) != null || !(type.exact() || element.isArray());
  }

  /** Whether a field holds its value inline, and so never holds null. */
  default boolean isNullFree(JavaField field) {
    FlatLayout holder = flatLayout(field.holder());
    FlatLayout.Member member = holder == null ? null : holder.member(field);
    return member != null && member.inner() != null;
  }
}
