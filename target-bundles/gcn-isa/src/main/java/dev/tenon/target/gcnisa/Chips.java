package dev.tenon.target.gcnisa;

/** The runs of chips that have some opcode, feature or hazard. */
public enum Chips {
  ALL(Chip.GFX803, Chip.GFX942),
  FROM_GFX900(Chip.GFX900, Chip.GFX942),
  FROM_GFX906(Chip.GFX906, Chip.GFX942),
  FROM_GFX90A(Chip.GFX90A, Chip.GFX942),
  UNTIL_GFX906(Chip.GFX803, Chip.GFX906),
  UNTIL_GFX90A(Chip.GFX803, Chip.GFX90A),
  GFX900_AND_GFX906(Chip.GFX900, Chip.GFX906),
  ONLY_GFX803(Chip.GFX803, Chip.GFX803),
  ONLY_GFX900(Chip.GFX900, Chip.GFX900),
  ONLY_GFX90A(Chip.GFX90A, Chip.GFX90A),
  ONLY_GFX942(Chip.GFX942, Chip.GFX942);

  private final Chip first;
  private final Chip last;

  Chips(Chip first, Chip last) {
    this.first = first;
    this.last = last;
  }

  public boolean contains(Chip chip) {
    return chip.compareTo(first) >= 0 && chip.compareTo(last) <= 0;
  }
}
