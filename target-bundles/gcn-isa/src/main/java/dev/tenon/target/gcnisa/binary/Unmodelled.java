package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.op.Format;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The opcodes that the chips have and the table leaves out: graphics, matrices, debugging. */
final class Unmodelled {
  private record Runs(Format format, Chips chips, String numbers) {
    boolean contain(int number) {
      for (String run : numbers.split(" ", -1)) {
        int dash = run.indexOf('-');
        int first = Integer.parseInt(dash < 0 ? run : run.substring(0, dash));
        if (number >= first && number <= Integer.parseInt(run.substring(dash + 1))) {
          return true;
        }
      }
      return false;
    }
  }

  private static final List<Runs> TABLE =
      List.of(
          new Runs(Format.SOP2, Chips.ALL, "41 43"),
          new Runs(Format.SOPK, Chips.ALL, "16"),
          new Runs(Format.SOP1, Chips.ALL, "31 42-46 50"),
          new Runs(Format.SOP1, Chips.FROM_GFX900, "53-54"),
          new Runs(Format.SOPC, Chips.ALL, "16-17"),
          new Runs(Format.SOPP, Chips.ALL, "3 11 16-17 20-29"),
          new Runs(Format.SOPP, Chips.FROM_GFX900, "30"),
          new Runs(Format.SMEM, Chips.ALL, "8-12 16-18 24-26 38-39"),
          new Runs(Format.SMEM, Chips.FROM_GFX900, "5-7 21-23 40-41 64-76 96-108 128-140 160-172"),
          new Runs(Format.VOP2, Chips.UNTIL_GFX906, "4"),
          new Runs(Format.VOP2, Chips.FROM_GFX90A, "55-58 60"),
          new Runs(Format.VOP1, Chips.ALL, "14 53 75-76"),
          new Runs(Format.VOP1, Chips.ONLY_GFX803, "54-56"),
          new Runs(Format.VOP1, Chips.FROM_GFX900, "55 77-79"),
          new Runs(Format.VOP1, Chips.ONLY_GFX942, "84-87"),
          new Runs(Format.VOP3, Chips.ALL, "452-455 477 485-487 496 658 660-661"),
          new Runs(Format.VOP3, Chips.UNTIL_GFX90A, "448"),
          new Runs(Format.VOP3, Chips.UNTIL_GFX906, "624-626 628-630"),
          new Runs(Format.VOP3, Chips.GFX900_AND_GFX906, "631"),
          new Runs(Format.VOP3, Chips.FROM_GFX900, "665-666"),
          new Runs(Format.VOP3, Chips.FROM_GFX90A, "673"),
          new Runs(Format.VOP3, Chips.ONLY_GFX942, "674-677"),
          new Runs(Format.VOP3P, Chips.FROM_GFX906, "35 38-43"),
          new Runs(Format.VOP3P, Chips.FROM_GFX90A, "64-66 68-69 72-74 76-77 80-82"),
          new Runs(Format.VOP3P, Chips.ONLY_GFX90A, "84-85 99-105 107-111"),
          new Runs(
              Format.VOP3P, Chips.ONLY_GFX942, "62-63 86-87 93-98 100 102 104 106 108 110-127"),
          new Runs(Format.DS, Chips.ALL, "20 46-47 52 110-111 126 152-157 189-190"),
          new Runs(Format.DS, Chips.UNTIL_GFX906, "128-139 141 146-147 149 191-203 205 210-211"),
          new Runs(Format.DS, Chips.FROM_GFX900, "29 182"),
          new Runs(Format.DS, Chips.ONLY_GFX942, "23-24 183-184"),
          new Runs(Format.BUFFER, Chips.ALL, "0-15 61"),
          new Runs(Format.BUFFER, Chips.FROM_GFX900, "38-39"),
          new Runs(Format.BUFFER, Chips.FROM_GFX90A, "78"),
          new Runs(Format.FLAT, Chips.ONLY_GFX942, "78 82"),
          new Runs(Format.GLOBAL, Chips.FROM_GFX90A, "78"),
          new Runs(Format.GLOBAL, Chips.ONLY_GFX942, "38-42 82"),
          new Runs(Format.SCRATCH, Chips.ONLY_GFX942, "38-42"));

  /** The encodings that are left out whole. */
  private static final Map<Frame, Chips> FRAMES =
      Map.of(
          Frame.TYPED_BUFFER, Chips.ALL,
          Frame.IMAGE, Chips.UNTIL_GFX90A,
          Frame.EXPORT, Chips.UNTIL_GFX906,
          Frame.INTERPOLATION, Chips.UNTIL_GFX906);

  private Unmodelled() {}

  static boolean has(Chip chip, Format format, int number) {
    return TABLE.stream()
        .anyMatch(
            runs -> runs.format() == format && runs.chips().contains(chip) && runs.contain(number));
  }

  /** The chips that have an encoding, if it is left out whole. */
  static @Nullable Chips having(Frame frame) {
    return FRAMES.get(frame);
  }
}
