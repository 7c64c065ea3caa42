package dev.tenon.plugin;

import dev.tenon.ir.Compression;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Ops and {@link Forms} that a target pretends to lack, so that what stands in for them is tested.
 *
 * <p>A name is an op's mnemonic, {@code unsigned_cmp} or {@code unsigned_select}, for all kinds or
 * for one, as in {@code select.f32}. Or it is a part of an address: {@code index}, {@code offset},
 * {@code indexed_offset} for both at once, or {@code narrow_base}. Or it is {@code cheap_branch}.
 */
public final class Denial {
  private static final String UNSIGNED_COMPARE = "unsigned_cmp";
  private static final String UNSIGNED_SELECT = "unsigned_select";
  private static final String INDEX = "index";
  private static final String OFFSET = "offset";
  private static final String INDEXED_OFFSET = "indexed_offset";
  private static final String NARROW_BASE = "narrow_base";
  private static final String CHEAP_BRANCH = "cheap_branch";

  private final Set<String> names = new HashSet<>();

  /**
   * Reads names, with commas or spaces between them.
   *
   * @throws IllegalArgumentException if one is unknown
   */
  public Denial(String text) {
    Set<String> known = knownNames();
    for (String name : text.split("[\\s,]+", -1)) {
      if (!name.isEmpty() && !known.contains(name)) {
        throw new IllegalArgumentException("there is no op '" + name + "' to deny");
      }
      names.add(name);
    }
  }

  /** Whether the op is one of those denied. */
  public boolean denies(Op op, Kind kind) {
    return denies(op.mnemonic(), kind);
  }

  /** The forms, less those denied. */
  public Forms restrict(Forms forms) {
    return new Fewer(forms);
  }

  private boolean denies(String name, Kind kind) {
    return names.contains(name) || names.contains(withKind(name, kind));
  }

  private static String withKind(String name, Kind kind) {
    return name + "." + kind.name().toLowerCase(Locale.ROOT);
  }

  private static Set<String> knownNames() {
    List<String> kinded = new ArrayList<>(List.of(UNSIGNED_COMPARE, UNSIGNED_SELECT));
    for (Op op : Op.values()) {
      kinded.add(op.mnemonic());
    }
    Set<String> known =
        new HashSet<>(List.of(INDEX, OFFSET, INDEXED_OFFSET, NARROW_BASE, CHEAP_BRANCH));
    for (String name : kinded) {
      known.add(name);
      for (Kind kind : Kind.values()) {
        known.add(withKind(name, kind));
      }
    }
    return known;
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
      return all.vectors();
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
