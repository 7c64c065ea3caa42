package dev.tenon.hotspot.survey;

import dev.tenon.code.MachineCode;
import dev.tenon.hotspot.model.Universe;
import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.model.Profile;
import dev.tenon.platform.Survey.Depth;
import dev.tenon.plugin.Machine;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.Supplier;
import jdk.vm.ci.meta.ResolvedJavaMethod;

/**
 * The compilation of a method that has never run. It keeps count of how deep it goes.
 *
 * <p>With no profile at all, an inliner spends its whole budget on each method, mostly on the same
 * few chains of library calls. So most compilations are told that the calls of other methods never
 * ran. That makes none of their code dead, but keeps the inliner near the method itself.
 */
public final class SurveyCompilation extends VmCompilation {
  /** One method in so many is left to inline as deep as it likes. */
  private static final int DEEP_SAMPLE = 16;

  /** Too few runs to bet on, anywhere. */
  private static final Profile IDLE =
      new Profile() {
        @Override
        public boolean isMature() {
          return true;
        }

        @Override
        public long count(int bci) {
          return 0;
        }
      };

  private final VmSurvey survey;
  private final BitSet parsed = new BitSet();
  private boolean resolved = true;

  public SurveyCompilation(HotSpotVm vm, VmSurvey.Request request) {
    super(
        vm,
        request.asked(),
        Universe.ofCodeThatNeverRan(vm, profiles(request.asked().getMethod())));
    this.survey = request.survey();
  }

  private static Function<ResolvedJavaMethod, Profile> profiles(ResolvedJavaMethod root) {
    boolean deep = root.format("%H::%n(%P)").hashCode() % DEEP_SAMPLE == 0;
    return method -> deep || method.equals(root) ? Profile.NONE : IDLE;
  }

  @Override
  public Machine machine() {
    return survey.machine;
  }

  @Override
  public long stub(Class<?> linkage, String name, Supplier<MachineCode> code) {
    return survey.stub(name, code);
  }

  /** No class of the library is initialized, so a bet that none is used would end most paths. */
  @Override
  public boolean maySpeculate(Trap trap) {
    return trap.speculation() == null
        || (survey.speculating && trap.reason() != Trap.Reason.UNINITIALIZED);
  }

  @Override
  public void translated(int startBci, int endBci) {
    parsed.set(startBci, endBci);
  }

  @Override
  public TrapWords encode(Trap trap, Position resumed) {
    resolved &= trap.reason() != Trap.Reason.UNRESOLVED;
    return super.encode(trap, resumed);
  }

  Depth inspect(MachineCode code) {
    var _ = describe(code, survey.locations);
    return new Depth(parsed.cardinality(), resolved);
  }
}
