package dev.tenon.plugin;

import dev.tenon.code.CArguments;
import dev.tenon.code.CType;
import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Relocator;
import dev.tenon.code.Site;
import dev.tenon.ir.Callee;
import dev.tenon.model.HeapObject;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * All that the host {@code native} asks about a machine, which is little-endian and has pointers of
 * eight bytes.
 *
 * <p>A function that this host hands to a target has no guard, poll, catch, unwind, frame state,
 * atomic op, narrow reference or {@code thread}. It takes, returns and passes only scalars. The
 * linkage calls and is called as C is with such scalars, but for one rule: a float that finds no
 * register of its class may take the stack. Only an {@code i32}'s own 32 bits count, so the host
 * narrows what C passes as less.
 *
 * <p>The {@linkplain Callee#name name of a callee} and that of a constant {@linkplain
 * HeapObject#name object} are symbols. A callee may be in another library; an object never is. The
 * linkage reaches both through {@link Site.Relocation}s, in position-independent code, and
 * describes its frame with {@link Site.Unwind}s. Of the other sites, only marks and notes count.
 */
@ConsumerType
public interface NativeLinkage extends Linkage {
  /** The host's name. */
  String HOST = "native";

  @Override
  default String host() {
    return HOST;
  }

  /** The numbers that object files have for this machine. */
  ObjectFormat format();

  /** Where C puts the arguments of a function with these parameters. */
  CArguments arguments(List<CType> parameters);

  /** What a program that embeds Tenon needs to run the code; null if only a linker can do that. */
  default @Nullable Relocator relocator() {
    return null;
  }
}
