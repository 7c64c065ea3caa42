package dev.tenon.conformance;

import static dev.tenon.conformance.Case.word;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Ordering;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Loads and stores in each form of address, and control flow. */
final class FlowCases {
  private static final int TRIES = 3;
  private static final int[] OFFSETS = {0, 24, -8, 2047, -2049, 4104, 1 << 20, Integer.MIN_VALUE};

  /** Each round exchanges its parameters, which takes a cycle of moves in each class. */
  private static final String ROTATION =
      """
      func @f(%n: i32[0, 9], %a: i64, %b: i64, %x: f64, %y: f32) -> i64 {
      jump loop(%n, %a, %b, 5, %x, 2.5, %y, 0.0)
      loop(%i: i32, %p: i64, %q: i64, %r: i64, %u: f64, %v: f64, %s: f32, %t: f32):
      %more = cmp.gt %i, 0
      %j = sub %i, 1
      branch %more, loop(%j, %q, %r, %p, %v, %u, %t, %s), done
      done:
      %ui: i64 = to_int %u
      %si: i64 = to_int %s
      %d = sub %p, %q
      %e = xor %d, %ui
      %g = add %e, %si
      return %g
      }
      """;

  private static final String SWITCH =
      """
      func @f(%i: i32[0, 4], %a: i32) -> i32 {
      table %i, end(7), double, end(%a), double, negate
      double:
      %d = add %a, %a
      jump end(%d)
      negate:
      %n = neg %a
      jump end(%n)
      end(%r: i32):
      return %r
      }
      """;

  /** Instructions that change no value. */
  private static final String ASIDES =
      """
      func @f(%memory: ref[nonnull], %a: i32) -> i32 {
      %address = address_of %memory
      %later = add %address, 8
      store.int %later, 0, %a
      FENCES
      spin_wait
      %sum = add %a, 1
      keep_alive %sum
      %r = load.int [offset 8] %memory, 0
      return %r
      }
      """;

  private FlowCases() {}

  static List<Case> accesses() {
    List<Case> cases = new ArrayList<>();
    for (Storage storage : EnumSet.range(Storage.BOOLEAN, Storage.DOUBLE)) {
      for (int offset : OFFSETS) {
        // The base is moved against the offset, so that the address is in the memory.
        String moved = "%address = address_of %memory\n%base = add %address, " + -(long) offset;
        cases.add(access(storage, moved, "[offset " + offset + "] %base, 64"));
      }
      String scale =
          "%wide = sext %i\n%index = shl %wide, " + Integer.numberOfTrailingZeros(storage.bytes());
      cases.add(access(storage, scale, "[offset 128] %memory, %index"));
      cases.add(access(storage, "%index = sext %i", "[offset 131] %memory, %index"));
    }
    return cases;
  }

  static List<Case> controlFlow() {
    String fences =
        EnumSet.complementOf(EnumSet.of(Ordering.PLAIN)).stream()
            .map(ordering -> "fence." + word(ordering))
            .collect(Collectors.joining("\n"));
    return List.of(
        Oracle.of(ROTATION, 20),
        Oracle.of(SWITCH, 40),
        Oracle.of(ASIDES.replace("FENCES", fences), TRIES),
        longLoop(100),
        longLoop(5000));
  }

  /** It loads, stores a variable over that, and on one path stores a constant over that too. */
  private static Case access(Storage storage, String preparation, String address) {
    Kind kind = Kind.of(storage);
    String access = word(storage) + " " + address;
    return Oracle.of(
        """
        func @f(%%memory: ref[nonnull], %%i: i32[-9, 9], %%v: %1$s) -> %1$s {
        %2$s
        %%r = load.%3$s
        store.%3$s, %%v
        %%low = cmp.lt %%i, 5
        branch %%low, constant, end
        constant:
        store.%3$s, %4$s
        jump end
        end:
        return %%r
        }
        """
            .formatted(word(kind), preparation, access, kind.isFloat() ? "0.0" : "0"),
        TRIES);
  }

  /** Its branches, forwards and back, go over so many pairs of instructions. */
  private static Case longLoop(int steps) {
    String body =
        IntStream.range(0, steps)
            .mapToObj(
                i -> "%%m%d = mul %%v%1$d, %%a\n%%v%d = xor %%m%1$d, %%i\n".formatted(i, i + 1))
            .collect(Collectors.joining());
    return Oracle.of(
        """
        func @f(%%n: i32[0, 3], %%a: i32) -> i32 {
        %%none = cmp.eq %%n, 0
        branch %%none, end(%%a), loop(%%n, 1)
        loop(%%i: i32, %%v0: i32):
        %s%%j = sub %%i, 1
        %%more = cmp.gt %%j, 0
        branch %%more, loop(%%j, %%v%d), end(%%v%2$d)
        end(%%r: i32):
        return %%r
        }
        """
            .formatted(body, steps),
        TRIES);
  }
}
