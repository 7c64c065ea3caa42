package dev.tenon.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiteralsTest {
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      textBlock =
          """
          int, 3, 03000000
          int, 0, 00000000
          int, -2147483648, 00000080
          int, 0xFFFF_FFFE, feffffff
          int, 010, 08000000
          int, 0b101, 05000000
          int, 0x1f, 1f000000
          long, -3L, fdffffffffffffff
          long, 4294967296, 0000000001000000
          byte, -128, 80
          short, 0x8000, 0080
          char, 65535, ffff
          char, 'a', 6100
          char, '\\n', 0a00
          char, '\\u20ac', ac20
          boolean, true, 01
          float, 2.5f, 00002040
          float, 2.5, 00002040
          float, 3, 00004040
          float, 3f, 00004040
          float, 1e1, 00002041
          float, -Infinity, 000080ff
          double, -0.0, 0000000000000080
          double, 0.1f, 000000a09999b93f
          double, 0x1p1, 0000000000000040
          """)
  void reads(Class<?> type, String literal, String bytes) {
    assertEquals(bytes, HexFormat.of().formatHex(Literals.bytes(literal, type)));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          int, 2147483648, it is out of range
          int, 2.5, it is no literal of that type
          int, 3f, it is no literal of that type
          int, 09, it is no literal of that type
          int, @a, it is no literal of that type
          int, 0xFFFFFFFFL, it is out of range
          char, '''ab''', it is no literal of that type
          byte, 128, it is out of range
          char, -1, it is out of range
          float, 1e39, it is out of range
          double, one, it is no literal of that type
          boolean, 1, it must be true or false
          """)
  void refuses(Class<?> type, String literal, String reason) {
    assertEquals(
        reason,
        assertThrows(IllegalArgumentException.class, () -> Literals.bytes(literal, type))
            .getMessage());
  }
}
