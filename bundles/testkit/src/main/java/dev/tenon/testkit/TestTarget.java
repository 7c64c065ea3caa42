package dev.tenon.testkit;

import dev.tenon.ir.Compression;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Denial;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Target;
import dev.tenon.plugin.VectorUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A target that makes no code, and supports all but what it is told to deny. */
public final class TestTarget implements Target {
  private record AllVectors(boolean convertsHalves) implements VectorUnit {
    @Override
    public boolean holds(Kind vector) {
      return true;
    }

    @Override
    public boolean has(Op op, @Nullable Enum<?> variant, Kind kind, Kind result) {
      return true;
    }

    @Override
    public boolean hasMasked(Op access, Kind kind) {
      return true;
    }

    @Override
    public boolean permutes(Kind kind, Lanes indexes) {
      return true;
    }
  }

  private record AllForms(VectorUnit vectors) implements Forms {
    @Override
    public boolean takesNarrowBase(Compression compression) {
      return compression.base() == 0;
    }

    @Override
    public boolean isTwoAddress() {
      return true;
    }
  }

  private final Forms forms;
  private final String denied;
  private final Denial denial;

  /** One that denies nothing. */
  public TestTarget() {
    this(new AllForms(new AllVectors(false)), "");
  }

  private TestTarget(Forms forms, String denied) {
    this.forms = forms;
    this.denied = denied;
    this.denial = new Denial(denied);
  }

  /**
   * The same target without some more ops or forms.
   *
   * @param names as {@link Denial} reads them: {@code bit_count}, {@code select.f32}, {@code index}
   */
  public TestTarget denying(String... names) {
    return new TestTarget(forms, denied + " " + String.join(" ", names));
  }

  /** The same target, but one that {@link VectorUnit#convertsHalves}. */
  public TestTarget convertingHalves() {
    return new TestTarget(new AllForms(new AllVectors(true)), denied);
  }

  @Override
  public Description description() {
    return Description.of("test", "Stands in for a target in tests.");
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return !denial.denies(op, kind);
  }

  @Override
  public Forms forms(Machine machine) {
    return denial.restrict(forms);
  }

  @Override
  public List<Pass> passes() {
    return List.of();
  }
}
