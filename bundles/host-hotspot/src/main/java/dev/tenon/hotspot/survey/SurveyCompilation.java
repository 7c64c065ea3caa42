package dev.tenon.hotspot.survey;

import dev.tenon.code.MachineCode;
import dev.tenon.hotspot.model.Universe;
import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Trap;
import dev.tenon.plugin.Survey.Depth;
import java.util.BitSet;

/** The compilation of a method that has never run. It keeps count of how deep it goes. */
public final class SurveyCompilation extends VmCompilation {
  private final boolean speculating;
  private final BitSet parsed = new BitSet();
  private boolean resolved = true;

  public SurveyCompilation(HotSpotVm vm, VmSurvey.Request request) {
    super(vm, request.asked(), Universe.ofCodeThatNeverRan(vm));
    this.speculating = request.speculating();
  }

  /** No class of the library is initialized, so a bet that none is used would end most paths. */
  @Override
  public boolean maySpeculate(Trap trap) {
    return trap.speculation() == null
        || (speculating && trap.reason() != Trap.Reason.UNINITIALIZED);
  }

  @Override
  public void translated(int startBci, int endBci) {
    parsed.set(startBci, endBci);
  }

  @Override
  public TrapWords encode(Trap trap) {
    resolved &= trap.reason() != Trap.Reason.UNRESOLVED;
    return super.encode(trap);
  }

  Depth inspect(MachineCode code) {
    var _ = describe(code);
    return new Depth(parsed.cardinality(), resolved);
  }
}
