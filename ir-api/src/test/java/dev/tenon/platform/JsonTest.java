package dev.tenon.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonTest {
  private static final Object SAMPLE =
      Json.object("a", Arrays.asList(1, null, true), "gone", null, "b", Map.of(), "c", List.of());

  @Test
  void theLayoutsDifferOnlyInWhiteSpace() {
    assertEquals("{\"a\":[1,null,true],\"b\":{},\"c\":[]}", Json.of(SAMPLE));
    assertEquals("{\"a\": [1,null,true],\"b\": {},\"c\": []}\n", Json.line(SAMPLE));
    assertEquals(
        """
        {
          "a": [
            1,
            null,
            true
          ],
          "b": {},
          "c": []
        }
        """,
        Json.write(SAMPLE));
  }

  @Test
  void anyValueGivesValidAscii() {
    assertEquals("\"\\\"\\\\\\u000a\\u00e9\"", Json.quote("\"\\\né"));
    assertEquals("[null,0.5,[2]]", Json.of(List.of(Double.NaN, 0.5, new Json.Raw("[2]"))));
    assertEquals("[null,null,0.1]", Json.of(List.of(Float.NaN, Float.POSITIVE_INFINITY, 0.1f)));
  }
}
