package dev.tenon.target.gcnisa.op;

import dev.tenon.target.gcnisa.Chip;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The whole table, and the ways to look an opcode up in it. */
public final class Opcodes {
  private record Key(Chip chip, Format format, int number) {}

  private static final List<Opcode> ALL = collect();
  private static final Map<String, Opcode> BY_NAME = new HashMap<>();
  private static final Map<Key, Opcode> BY_NUMBER = new HashMap<>();

  static {
    for (Opcode opcode : ALL) {
      BY_NAME.put(opcode.mnemonic(), opcode);
      for (Chip chip : Chip.values()) {
        if (opcode.existsOn(chip)) {
          BY_NUMBER.put(new Key(chip, opcode.format(), opcode.number()), opcode);
        }
      }
    }
  }

  private Opcodes() {}

  public static List<Opcode> all() {
    return ALL;
  }

  /** The opcode with a {@link Opcode#mnemonic()}. */
  public static Optional<Opcode> named(String mnemonic) {
    return Optional.ofNullable(BY_NAME.get(mnemonic));
  }

  public static Optional<Opcode> numbered(Chip chip, Format format, int number) {
    return Optional.ofNullable(BY_NUMBER.get(new Key(chip, format, number)));
  }

  private static List<Opcode> collect() {
    List<Opcode> all = new ArrayList<>();
    Opcode[][] families = {
      Pseudo.values(), Sop1.values(), Sop2.values(), Sopk.values(), Sopc.values(), Sopp.values(),
      Smem.values(), Vop1.values(), Vop2.values(), Vop3.values(), Vop3p.values(), Ds.values()
    };
    for (Opcode[] family : families) {
      Collections.addAll(all, family);
    }
    all.addAll(Vopc.values());
    for (Vmem access : Vmem.values()) {
      all.addAll(access.opcodes());
    }
    return List.copyOf(all);
  }
}
