package dev.tenon.ir;

import static dev.tenon.ir.Texts.assertBody;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.text.IrPrinter;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CallSiteTest {
  private static final String CALL =
      """
      class C
      method "C::m(I)I" static
      func @f(%x: i32, %o: ref[nonnull]) -> i32 {
        !s = before 0 locals(%o) stack(%x) locks(%o)
        %r: i32 = invoke.static ["C::m(I)I"] %x !s
      """;

  private final Function plain = Texts.parse(CALL + "return %r\n}");
  private final Function caught =
      Texts.parse(
          CALL
              + """
                catch normal(%r), pad
              normal(%p: i32):
                return %p
              pad:
                %e: ref[nonnull] = exception
                keep_alive %e
                return -1
              }
              """);

  /** Says whether the builder stands somewhere afterwards. */
  private static boolean rebuild(Function function, Consumer<CallSite> expansion) {
    Builder builder = new Builder(function);
    assertTrue(
        CallSite.rebuild(
            Texts.find(function, Op.INVOKE),
            builder,
            1,
            site -> {
              expansion.accept(site);
              return true;
            }));
    return builder.isReachable();
  }

  @Test
  void aRefusalChangesNothing() {
    String before = IrPrinter.print(caught);
    Instruction invoke = Texts.find(caught, Op.INVOKE);
    assertFalse(CallSite.rebuild(invoke, new Builder(caught), 1, _ -> false));
    assertEquals(before, IrPrinter.print(caught));
  }

  @Test
  void aResultReplacesTheCall() {
    assertTrue(rebuild(plain, site -> site.returns(site.argument(0))));
    assertBody("return %x\n", plain);
  }

  @Test
  void aHandlerThatNothingReachesGoes() {
    assertTrue(rebuild(caught, site -> site.returns(site.argument(0))));
    assertBody("jump normal(%x)\nnormal(%p: i32):\nreturn %p\n", caught);
  }

  @Test
  void anExceptionWithNoHandlerLeavesTheFunction() {
    assertFalse(rebuild(plain, site -> site.raises(plain.entry().parameter(1))));
    assertBody("unwind %o\n", plain);
  }

  @Test
  void anExceptionGoesToTheHandler() {
    assertFalse(rebuild(caught, site -> site.raises(caught.entry().parameter(1))));
    assertBody("jump b1(%o)\nb1(%2: ref[nonnull]):\nkeep_alive %2\nreturn -1\n", caught);
  }

  @Test
  void aSlowPathCallsUnderTheSameHandler() {
    rebuild(
        caught,
        site -> {
          Value zero = site.builder().compare(Condition.EQ, site.argument(0), 0);
          site.returnsIf(zero, 0.5, site.builder().i32(1));
          site.invoke();
        });
    assertBody(
        """
        %1 = cmp.eq %x, 0
        branch %1, b2, b3
        b2:
        jump b4(1)
        b3:
        !s = before 0 locals(%o) stack(%x) locks(%o)
        %5: i32 = invoke.static ["C::m(I)I"] %x !s
        catch b6 0.99999, b7 1.0E-5
        b6:
        jump b4(%5)
        b4(%8: i32):
        jump normal(%8)
        normal(%p: i32):
        return %p
        b7:
        %9: ref[nonnull] = exception
        jump b10(%9)
        b10(%11: ref[nonnull]):
        keep_alive %11
        return -1
        """,
        caught);
  }

  @Test
  void theCallersStateHasLostTheArgumentsAndKeptTheLocks() {
    rebuild(
        plain,
        site -> {
          site.builder().append(Op.POLL, Type.VOID, null, site.callerState());
          site.returns(site.argument(0));
        });
    assertBody("!0 = during 0 locals(%o) locks(%o)\npoll !0\nreturn %x\n", plain);
  }
}
