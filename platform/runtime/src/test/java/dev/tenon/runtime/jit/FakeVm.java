package dev.tenon.runtime.jit;

import dev.tenon.boot.VmControl;
import dev.tenon.plugin.Compilation;
import dev.tenon.runtime.Fakes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A VM whose requests are compilations already, and whose methods are warm unless listed. */
final class FakeVm implements VmControl {
  final List<FakeCode> code = new CopyOnWriteArrayList<>();
  final Set<String> cold = ConcurrentHashMap.newKeySet();
  final Set<String> unloaded = ConcurrentHashMap.newKeySet();

  static final class FakeCode implements Code {
    volatile boolean inUse = true;
    volatile boolean freed;
    volatile boolean discarded;

    @Override
    public boolean isInUse() {
      return inUse;
    }

    @Override
    public boolean isFreed() {
      return freed;
    }

    @Override
    public long address() {
      return freed ? 0 : 0x1000;
    }

    @Override
    public void discard() {
      inUse = false;
      discarded = true;
    }
  }

  private record FakeEntry(FakeVm vm, String method) implements Entry {
    @Override
    public boolean isLoop() {
      return method.contains("loop");
    }

    @Override
    public boolean isUnloaded() {
      return vm.unloaded.contains(method);
    }

    @Override
    public boolean isWarm() {
      return !vm.cold.contains(method);
    }

    @Override
    public Object request() {
      return Fakes.compilation(method, Compilation.METHOD_ENTRY, new ArrayList<>());
    }
  }

  Entry entry(String method) {
    return new FakeEntry(this, method);
  }

  @Override
  public Entry entry(Class<?> holder, String name, String descriptor) {
    return entry("p.A::" + name + "()V");
  }

  @Override
  public Entry entryOf(Object request) {
    return entry(((Compilation) request).method().fullName());
  }

  /** Every class has the methods {@code first} and {@code second}. */
  @Override
  public List<Entry> warmEntries(Class<?> holder) {
    List<Entry> warm = new ArrayList<>();
    warm.add(entry(holder.getName() + "::first()V"));
    warm.add(entry(holder.getName() + "::second()V"));
    warm.removeIf(entry -> !entry.isWarm());
    return warm;
  }

  @Override
  public Class<?>[] loadedClasses() {
    return new Class<?>[] {String.class, Thread.class, String[].class};
  }

  @Override
  public boolean listsClasses() {
    return false;
  }

  @Override
  public List<Standing> standings(Class<?> holder) {
    throw new AssertionError("it lists no classes");
  }

  @Override
  public boolean hasStartedFlightRecorder() {
    return false;
  }

  @Override
  public Code follow(Object installed) {
    FakeCode followed = new FakeCode();
    code.add(followed);
    return followed;
  }

  @Override
  public boolean waitsForCompilations() {
    return false;
  }
}
