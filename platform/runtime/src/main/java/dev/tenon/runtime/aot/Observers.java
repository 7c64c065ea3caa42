package dev.tenon.runtime.aot;

import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.runtime.pipeline.Observer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells several observers what happens. */
record Observers(List<Observer> all) implements Observer {
  @Override
  public void begun(Function function) {
    all.forEach(each -> each.begun(function));
  }

  @Override
  public boolean wantsRemarks() {
    return all.stream().anyMatch(Observer::wantsRemarks);
  }

  @Override
  public void remark(String step, @Nullable Position position, String message) {
    all.stream()
        .filter(Observer::wantsRemarks)
        .forEach(each -> each.remark(step, position, message));
  }

  @Override
  public void timed(String step, long nanoseconds) {
    all.forEach(each -> each.timed(step, nanoseconds));
  }

  @Override
  public void afterPhase(String step, Function function) {
    all.forEach(each -> each.afterPhase(step, function));
  }
}
