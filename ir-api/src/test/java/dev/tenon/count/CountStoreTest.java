package dev.tenon.count;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaMethod;
import dev.tenon.platform.CountStore;
import dev.tenon.platform.Counts;
import dev.tenon.platform.MethodCounts;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountStoreTest {
  private static final Counter ENTRIES = new Counter(Counter.Kind.ENTRIES, 0, "");

  private static JavaMethod method(String name, byte... code) {
    Bytecode bytecode = answering(Bytecode.class, Map.of("bytes", code));
    return answering(JavaMethod.class, Map.of("fullName", name, "bytecode", bytecode));
  }

  private static <T> T answering(Class<T> type, Map<String, Object> answers) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, asked, _) -> answers.get(asked.getName())));
  }

  @Test
  void compilationsShareTheCountsOfOneMethodOfOneClass() {
    Counts counts = CountStore.of(String.class, method("shared")).of(ENTRIES, 1);
    assertSame(counts, CountStore.of(String.class, method("shared")).of(ENTRIES, 1));
    assertNull(CountStore.find(Integer.class, method("shared")));
    assertNull(CountStore.find(String.class, method("other")));
  }

  @Test
  void aRedefinedMethodStartsAnew() {
    MethodCounts old = CountStore.of(String.class, method("redefined", (byte) 1));
    old.of(ENTRIES, 1).cells()[0] = 7;
    assertNull(CountStore.find(String.class, method("redefined", (byte) 2)));
    MethodCounts fresh = CountStore.of(String.class, method("redefined", (byte) 2));
    assertEquals(0, fresh.of(ENTRIES, 1).total());
    assertTrue(CountStore.all().contains(fresh));
    assertFalse(CountStore.all().contains(old));
  }

  @Test
  void codeNeverGetsFewerCellsThanItAskedFor() {
    MethodCounts counts = CountStore.of(String.class, method("switching"));
    counts.of(new Counter(Counter.Kind.SWITCHES, 4, "", List.of(1)), 1);
    Counter larger = new Counter(Counter.Kind.SWITCHES, 4, "", List.of(1, 2));
    assertThrows(IllegalArgumentException.class, () -> counts.of(larger, 1));
  }
}
