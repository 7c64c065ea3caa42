package dev.tenon.plugin;

import dev.tenon.ir.Compression;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ops and {@link Forms} that a target pretends to lack, so that what stands in for them is tested.
 *
 * <p>A name is an op's mnemonic, {@code unsigned_cmp} or {@code unsigned_select}, for all kinds or
 * for one, as in {@code select.f32}. Or it is a part of an address: {@code index}, {@code offset},
 * {@code indexed_offset} for both at once, or {@code narrow_base}. Or it is {@code cheap_branch}.
 *
 * <p>An op on vectors may have its variant too, as in {@code lanewise.mul.i8x16}. {@code vectors}
 * denies all vectors, {@code vectors_above_N} those of more than 64, 128 or 256 bits, and {@code
 * narrow_vectors} those of one lane or fewer than 64 bits. There are also {@code masked_access} and
 * {@code constant_permute}.
 */
public final class Denial {
  private static final String UNSIGNED_COMPARE = "unsigned_cmp";
  private static final String UNSIGNED_SELECT = "unsigned_select";
  private static final String INDEX = "index";
  private static final String OFFSET = "offset";
  private static final String INDEXED_OFFSET = "indexed_offset";
  private static final String NARROW_BASE = "narrow_base";
  private static final String CHEAP_BRANCH = "cheap_branch";
  private static final String VECTORS = "vectors";
  private static final String ABOVE_64 = "vectors_above_64";
  private static final String ABOVE_128 = "vectors_above_128";
  private static final String ABOVE_256 = "vectors_above_256";
  private static final String NARROW_VECTORS = "narrow_vectors";
  private static final String MASKED_ACCESS = "masked_access";
  private static final String CONSTANT_PERMUTE = "constant_permute";

  private static final Set<String> WITHOUT_KIND =
      Set.of(
          INDEX,
          OFFSET,
          INDEXED_OFFSET,
          NARROW_BASE,
          CHEAP_BRANCH,
          VECTORS,
          ABOVE_64,
          ABOVE_128,
          ABOVE_256,
          NARROW_VECTORS,
          MASKED_ACCESS,
          CONSTANT_PERMUTE);

  private final Set<String> names = new HashSet<>();

  /**
   * Reads names, with commas or spaces between them.
   *
   * @throws IllegalArgumentException if one is unknown
   */
  public Denial(String text) {
    for (String name : text.split("[\\s,]+", -1)) {
      if (name.isEmpty()) {
        continue;
      }
      if (!WITHOUT_KIND.contains(name) && !isOperation(withoutKind(name))) {
        throw new IllegalArgumentException("there is no op '" + name + "' to deny");
      }
      names.add(name);
    }
  }

  /** Whether the op is one of those denied. */
  public boolean denies(Op op, Kind kind) {
    return !names.isEmpty() && denies(op.mnemonic(), kind);
  }

  /** The forms, less those denied. */
  public Forms restrict(Forms forms) {
    return names.isEmpty() ? forms : new Fewer(forms);
  }

  private boolean denies(String name, Kind kind) {
    return names.contains(name) || names.contains(with(name, kind));
  }

  private static String with(String name, Enum<?> suffix) {
    return name + "." + suffix.name().toLowerCase(Locale.ROOT);
  }

  private static String withoutKind(String name) {
    for (Kind kind : Kind.values()) {
      if (name.endsWith(with("", kind))) {
        return name.substring(0, name.lastIndexOf('.'));
      }
    }
    return name;
  }

  private static boolean isOperation(String name) {
    for (Op op : Op.values()) {
      if (name.equals(op.mnemonic())) {
        return true;
      }
      for (Enum<?> variant : variants(op)) {
        if (name.equals(with(op.mnemonic(), variant))) {
          return true;
        }
      }
    }
    return name.equals(UNSIGNED_COMPARE) || name.equals(UNSIGNED_SELECT);
  }

  private static Enum<?>[] variants(Op op) {
    return switch (op) {
      case LANEWISE, SHIFT_LANES, REDUCE -> Lanewise.values();
      case COMPARE_LANES -> Condition.values();
      case CONVERT_LANES, SUM_LANES -> LaneConversion.values();
      default -> new Enum<?>[0];
    };
  }

  private final class FewerVectors implements VectorUnit {
    private final VectorUnit all;

    FewerVectors(VectorUnit all) {
      this.all = all;
    }

    @Override
    public boolean holds(Kind vector) {
      int bits = vector.bits();
      return all.holds(vector)
          && !names.contains(VECTORS)
          && !(bits > 64 && names.contains(ABOVE_64))
          && !(bits > 128 && names.contains(ABOVE_128))
          && !(bits > 256 && names.contains(ABOVE_256))
          && !((bits < 64 || vector.lanes() == 1) && names.contains(NARROW_VECTORS));
    }

    @Override
    public boolean has(Op op, @Nullable Enum<?> variant, Kind kind, Kind result) {
      return all.has(op, variant, kind, result)
          && !denies(op, kind)
          && !(variant != null && denies(with(op.mnemonic(), variant), kind));
    }

    @Override
    public boolean hasMasked(Op access, Kind kind) {
      return all.hasMasked(access, kind) && !denies(access, kind) && !names.contains(MASKED_ACCESS);
    }

    @Override
    public boolean permutes(Kind kind, Lanes indexes) {
      return all.permutes(kind, indexes) && !names.contains(CONSTANT_PERMUTE);
    }

    @Override
    public int price(Instruction op) {
      return all.price(op);
    }

    @Override
    public boolean convertsHalves() {
      return all.convertsHalves();
    }
  }

  private final class Fewer implements Forms {
    private final Forms all;

    Fewer(Forms all) {
      this.all = all;
    }

    @Override
    public boolean comparesUnsigned(Kind kind) {
      return all.comparesUnsigned(kind) && !denies(UNSIGNED_COMPARE, kind);
    }

    @Override
    public boolean selectsOnUnsigned(Kind kind) {
      return all.selectsOnUnsigned(kind)
          && comparesUnsigned(kind)
          && !denies(UNSIGNED_SELECT, kind);
    }

    @Override
    public boolean hasAddress(Op op, Storage storage, boolean indexed, int offset) {
      return all.hasAddress(op, storage, indexed, offset)
          && !(indexed && names.contains(INDEX))
          && !(offset != 0 && names.contains(OFFSET))
          && !(indexed && offset != 0 && names.contains(INDEXED_OFFSET));
    }

    @Override
    public boolean takesNarrowBase(Compression compression) {
      return all.takesNarrowBase(compression) && !names.contains(NARROW_BASE);
    }

    @Override
    public VectorUnit vectors() {
      return new FewerVectors(all.vectors());
    }

    @Override
    public boolean isTwoAddress() {
      return all.isTwoAddress();
    }

    @Override
    public boolean branchesCheaply() {
      return all.branchesCheaply() && !names.contains(CHEAP_BRANCH);
    }
  }
}
