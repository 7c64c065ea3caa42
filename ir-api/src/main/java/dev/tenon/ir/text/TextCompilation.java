package dev.tenon.ir.text;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.ValueLayouts;

/**
 * The compilation of a function that was read from text. It may bet on anything, and has every
 * routine.
 */
record TextCompilation(
    TextModel model, JavaMethod method, int entryBci, int id, Machine machine, LocalNames names)
    implements Compilation {
  private static final int ARRAY_BASE = 16;

  @Override
  public JavaClass wellKnown(String name) {
    return model.wellKnown(name);
  }

  @Override
  public boolean maySpeculate(Trap trap) {
    return true;
  }

  @Override
  public boolean provides(Routine routine) {
    return true;
  }

  @Override
  public int arrayBase(Storage element) {
    return ARRAY_BASE;
  }

  @Override
  public ValueLayouts layouts() {
    return model;
  }

  @Override
  public void include(JavaMethod included) {
    // No code is installed, so none has to be discarded when the method changes.
  }

  @Override
  public int bytecodes() {
    return 0;
  }

  @Override
  public Object install(MachineCode code) {
    throw new Declined("a text has no host to run code", false);
  }
}
