package dev.tenon.aot.c;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Callers in C depend on these spellings. */
class CNamesTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme.Outer$Inner.dot, com_acme_Outer_Inner_dot",
    "a__$b, a_b",
    "_x, j_x",
    "gr\u00f6\u00dfe, gru00f6u00dfe",
    "\ud835\udc65, u1d465",
    "register, register_",
    "template, template_",
    "size_t, size_t_",
    "EOF, EOF_",
    "N, N",
    "TENON_OK_, jTENON_OK_"
  })
  void spells(String java, String expected) {
    assertEquals(expected, new CNames().fresh(java));
  }

  @Test
  void numbersTheNamesThatClash() {
    assertEquals(
        List.of("a_b", "a_b_2", "a_b_2_2", "a_b_3", "bool_", "bool_2"),
        Stream.of("a$b", "a_b", "a_b_2", "a.b", "bool", "bool_").map(new CNames()::fresh).toList());
  }
}
