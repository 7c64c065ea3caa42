package dev.tenon.target.aarch64;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.MachineCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the instructions for ordered accesses and fences to the architecture's rules, because an
 * emulator reorders no more than its own processor does.
 *
 * <p>Each test puts two accesses in a row, and asks whether the first is <em>barrier-ordered
 * before</em> the second, as Arm's memory model has it.
 */
final class OrderingTest {
  private static final List<String> CPUS = List.of("armv8-a", "armv8.1-a");

  /** HotSpot's interpreter and C1 use plain accesses and fences for a volatile field. */
  private static final List<String> HOTSPOT_LOAD = List.of("dmb ish", "ldr", "dmb ishld");

  private static final List<String> HOTSPOT_STORE = List.of("dmb ish", "str", "dmb ish");

  private static final List<String> ATOMICS = List.of("cas", "swap", "fetch_add");

  /** What an instruction does to memory. An atomic one is a read and then a write. */
  private enum Event {
    READ,
    ACQUIRE,
    WRITE,
    RELEASE,
    FULL_FENCE,
    LOAD_FENCE,
    STORE_FENCE;

    boolean reads() {
      return this == READ || this == ACQUIRE;
    }

    boolean writes() {
      return this == WRITE || this == RELEASE;
    }
  }

  @Test
  void volatileAccessesAreOrderedAmongThemselvesAndWithHotSpots() {
    for (String cpu : CPUS) {
      List<List<Event>> all = new ArrayList<>(List.of(events(HOTSPOT_LOAD), events(HOTSPOT_STORE)));
      for (String op : Stream.concat(Stream.of("load", "store"), ATOMICS.stream()).toList()) {
        all.add(access(op, "volatile", cpu));
      }
      for (List<Event> first : all) {
        for (List<Event> second : all) {
          assertTrue(ordered(first, List.of(), second), first + " before " + second);
        }
      }
    }
  }

  /** Without this, the others would prove nothing. */
  @Test
  void theRulesLetWeakerAccessesPass() {
    List<Event> store = access("store", "volatile", "armv8-a");
    assertFalse(ordered(store, List.of(), events(HOTSPOT_LOAD.subList(1, 3))));
    for (String cpu : CPUS) {
      for (String op : ATOMICS) {
        assertFalse(ordered(access(op, "release", cpu), List.of(), List.of(Event.READ)));
        assertFalse(ordered(List.of(Event.WRITE), List.of(), access(op, "acquire", cpu)));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"boolean", "short", "int", "long", "float", "double", "narrow", "ref"})
  void everyStorageAcquiresAndReleases(String storage) {
    for (List<String> orderings :
        List.of(List.of("acquire", "release"), List.of("volatile", "volatile"))) {
      String copy =
          "%%v = load.%1$s[%2$s] %%x, 0; store.%1$s[%3$s] %%y, 0, %%v"
              .formatted(storage, orderings.get(0), orderings.get(1));
      assertEquals(List.of(Event.ACQUIRE, Event.RELEASE), compile(copy, "armv8-a"));
    }
  }

  @Test
  void anAtomicAcquiresAndReleasesAsItsOrderingSays() {
    for (String cpu : CPUS) {
      for (String op : ATOMICS) {
        assertEquals(List.of(Event.READ, Event.WRITE), access(op, "opaque", cpu));
        assertEquals(List.of(Event.ACQUIRE, Event.WRITE), access(op, "acquire", cpu));
        assertEquals(List.of(Event.READ, Event.RELEASE), access(op, "release", cpu));
        assertEquals(List.of(Event.ACQUIRE, Event.RELEASE), access(op, "volatile", cpu));
      }
    }
  }

  /** An atomic whose result goes to the zero register does not acquire. */
  @Test
  void anUnusedResultStillHasARegister() {
    String body = "%v = fetch_add.long[volatile] %x, 0, %y";
    assertEquals(
        "ldaddal x, x, [x]", SelectionTest.listing(SelectionTest.compile(body, "armv8.1-a")));
  }

  /**
   * Whatever is merged, a run of fences orders each pair of plain accesses that one of them must.
   */
  @Test
  void fencesOrderWhatVarHandleSays() {
    Map<String, String> promises =
        Map.of(
            "acquire",
            "rr rw",
            "release",
            "rw ww",
            "store_store",
            "ww",
            "volatile",
            "rr rw wr ww",
            "opaque",
            "");
    for (String first : promises.keySet()) {
      for (String second : promises.keySet()) {
        for (String third : promises.keySet()) {
          List<String> run = List.of(first, second, third);
          List<Event> fences = compile("fence." + String.join("; fence.", run), "armv8-a");
          for (String pair : List.of("rr", "rw", "wr", "ww")) {
            boolean promised = run.stream().anyMatch(fence -> promises.get(fence).contains(pair));
            boolean kept = ordered(plain(pair.charAt(0)), fences, plain(pair.charAt(1)));
            boolean isRelease = run.contains("release"); // There is no fence as weak as that.
            assertTrue(promised == kept || (kept && isRelease), run + " on " + pair);
          }
        }
      }
    }
  }

  @Test
  void fencesMergeOnlyIfNoAccessIsBetweenThem() {
    assertEquals(
        List.of(Event.FULL_FENCE),
        compile("fence.store_store; fence.release; fence.acquire", "armv8-a"));
    assertEquals(
        List.of(Event.LOAD_FENCE, Event.READ, Event.LOAD_FENCE),
        compile("fence.acquire; %r = load.int %x, 0; fence.acquire", "armv8-a"));
  }

  private static List<Event> plain(char letter) {
    return List.of(letter == 'r' ? Event.READ : Event.WRITE);
  }

  /** Whether each access of the first sequence is ordered before each of the last. */
  private static boolean ordered(List<Event> first, List<Event> between, List<Event> last) {
    List<Event> all = Stream.of(first, between, last).flatMap(List::stream).toList();
    boolean ordered = true;
    for (int i = 0; i < first.size(); i++) {
      for (int j = all.size() - last.size(); j < all.size(); j++) {
        ordered &= isFence(all.get(i)) || isFence(all.get(j)) || barrierOrdered(all, i, j);
      }
    }
    return ordered;
  }

  private static boolean barrierOrdered(List<Event> events, int from, int to) {
    Event first = events.get(from);
    Event second = events.get(to);
    List<Event> between = events.subList(from + 1, to);
    return between.contains(Event.FULL_FENCE)
        || (first.reads() && between.contains(Event.LOAD_FENCE))
        || (first.writes() && second.writes() && between.contains(Event.STORE_FENCE))
        || first == Event.ACQUIRE
        || second == Event.RELEASE
        || (first == Event.RELEASE && second == Event.ACQUIRE);
  }

  private static boolean isFence(Event event) {
    return !event.reads() && !event.writes();
  }

  private static List<Event> access(String op, String ordering, String cpu) {
    String rest = op.equals("load") ? "" : op.equals("cas") ? ", %a, %b" : ", %a";
    String result = op.equals("store") ? "" : "%r = ";
    return compile(result + op + ".int[offset 12, " + ordering + "] %o, 0" + rest, cpu);
  }

  private static List<Event> compile(String body, String cpu) {
    MachineCode code = SelectionTest.compile(body, cpu);
    return events(List.copyOf(Llvm.listing(code).values()));
  }

  private static List<Event> events(List<String> instructions) {
    List<Event> events = new ArrayList<>();
    for (String instruction : instructions) {
      String name = instruction.startsWith("dmb") ? instruction : instruction.split(" ", -1)[0];
      Matcher atomic = Pattern.compile("(?:cas|swp|ldadd)(a?)(l?)").matcher(name);
      if (atomic.matches()) {
        events.add(atomic.group(1).isEmpty() ? Event.READ : Event.ACQUIRE);
        events.add(atomic.group(2).isEmpty() ? Event.WRITE : Event.RELEASE);
      } else if (name.startsWith("ld")) {
        events.add(name.startsWith("lda") ? Event.ACQUIRE : Event.READ);
      } else if (name.startsWith("st")) {
        events.add(name.startsWith("stl") ? Event.RELEASE : Event.WRITE);
      } else if (name.startsWith("dmb")) {
        events.add(
            name.equals("dmb ish")
                ? Event.FULL_FENCE
                : name.endsWith("ld") ? Event.LOAD_FENCE : Event.STORE_FENCE);
      }
    }
    return events;
  }
}
