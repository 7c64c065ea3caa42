package dev.tenon.plugin;

import dev.tenon.explain.BytecodeHistogram;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.Leftover;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What one phase or target sees of its generation while it works on one function. */
@ProviderType
public interface Context {
  /** A phase of the generation in another of its roles, and the context to call it with. */
  record Service<T>(T provider, Context context) {}

  /** The value of one of this phase's or target's own options. */
  <T> T option(Option<T> option);

  /** The pipeline's phases that also implement this interface, in order, each once. */
  <T> List<Service<T>> services(Class<T> role);

  /** The generation's target, {@linkplain Target#configured configured} with its options. */
  Target target();

  /** The linkage between the compilation's host and the target. */
  Linkage linkage();

  /** Whether costly self-checks were asked for. */
  boolean verifying();

  /**
   * Whether somebody will read the machine code. The pass that encodes should then give it {@link
   * dev.tenon.code.Site.Note}s and {@link dev.tenon.code.Site.Source}s.
   */
  default boolean listing() {
    return false;
  }

  /**
   * Whether the method is being compiled again because it went past its budget of size or time. A
   * phase that trades size for speed, as by inlining, should then do much less of that.
   */
  default boolean frugal() {
    return false;
  }

  /** What {@code --stress} asks of this step, with random numbers of the step's own. */
  default Stress stress() {
    return Stress.NONE;
  }

  /**
   * Whether anybody reads remarks. In a JVM that is the rule, since {@code explain} may be asked at
   * any time, so what a step does for them should be little beside its work.
   */
  boolean remarking();

  /** Whether anybody reads remarks of the kind {@link Remark.Kind#DETAIL}, which may be dear. */
  default boolean detailing() {
    return remarking();
  }

  /** Where the frontend adds up its work, or null if nobody has asked for that. */
  default @Nullable BytecodeHistogram histogram() {
    return null;
  }

  /** Tells the user what was done, or not done and why, as a {@link Remark.Kind#NOTE}. */
  void remark(@Nullable Position position, String message);

  /** The same, of any kind. */
  default void remark(Remark remark) {
    remark(remark.position(), remark.message());
  }

  /** The same, with no frequency. */
  default void remark(Remark.Kind kind, @Nullable Position position, String message) {
    remark(new Remark(kind, position, message));
  }

  /** Says why this step leaves something, in words that can follow a colon. The last one counts. */
  default void giveReason(Leftover what, Position position, String reason) {
    remark(Remark.Kind.DETAIL, position, what.text() + " kept: " + reason);
  }

  /** What an earlier step has said with {@link #giveReason}, if any has. */
  default @Nullable String reasonFor(Leftover what, Position position) {
    return null;
  }

  /** Tells what became of a call. That of an inlined call comes before those in its body. */
  default void remark(CallRemark call) {
    remark(call.position(), call.message());
  }
}
