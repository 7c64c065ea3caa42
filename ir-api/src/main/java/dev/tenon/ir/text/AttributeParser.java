package dev.tenon.ir.text;

import dev.tenon.ir.Access;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Position;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what {@link AttributePrinter} writes. The op table says which attribute to expect. */
final class AttributeParser {
  private final Scanner in;
  private final DeclarationParser declared;
  private final JavaMethod ownMethod;

  AttributeParser(Scanner in, DeclarationParser declared, JavaMethod ownMethod) {
    this.in = in;
    this.declared = declared;
    this.ownMethod = ownMethod;
  }

  /** An op as it is written, such as {@code cmp.ult}, and where. */
  record Mnemonic(Op op, @Nullable String variant, Scanner.Mark at) {
    <E extends Enum<E>> E variant(Class<E> type) {
      E constant = variant == null ? null : Spelling.constant(type, variant);
      if (constant == null) {
        throw at.error(op.mnemonic() + " needs a dot and then " + Scanner.choices(type));
      }
      return constant;
    }
  }

  /** The attribute, of which the mnemonic has the start and the scanner the rest. */
  @Nullable Object parse(Mnemonic mnemonic) {
    Class<?> type = mnemonic.op().attribute();
    if (type == Condition.class) {
      return mnemonic.variant(Condition.class);
    } else if (type == Storage.class) {
      return mnemonic.variant(Storage.class);
    } else if (type == Ordering.class) {
      return mnemonic.variant(Ordering.class);
    } else if (type == Trap.Reason.class) {
      return mnemonic.variant(Trap.Reason.class);
    } else if (type == ArrayProperty.class) {
      return mnemonic.variant(ArrayProperty.class);
    } else if (type == FlatAccess.class) {
      Storage storage = mnemonic.variant(Storage.class);
      return bracketed(() -> flatAccess(storage));
    } else if (type == Routine.class) {
      return mnemonic.variant(Routine.class);
    } else if (type == Lanewise.class) {
      return mnemonic.variant(Lanewise.class);
    } else if (type == LaneConversion.class) {
      return mnemonic.variant(LaneConversion.class);
    } else if (type == Lanes.class) {
      Kind kind = mnemonic.variant(Kind.class);
      if (!kind.isVector()) {
        throw mnemonic.at().error(Spelling.word(kind) + " is no vector");
      }
      return bracketed(() -> lanes(kind));
    } else if (type == Trap.class) {
      Trap.Reason reason = mnemonic.variant(Trap.Reason.class);
      return in.sees("[") ? bracketed(() -> trap(reason)) : new Trap(reason, null);
    } else if (type == Access.class) {
      Storage storage = mnemonic.variant(Storage.class);
      return in.sees("[") ? bracketed(() -> access(storage)) : Access.plain(storage, 0, Access.ANY);
    } else if (type == Invocation.class) {
      Invocation.Dispatch dispatch = mnemonic.variant(Invocation.Dispatch.class);
      return bracketed(() -> invocation(dispatch));
    } else if (type == Extension.class) {
      Effect effect = mnemonic.variant(Effect.class);
      return new Extension(bracketed(() -> in.name("the extension's name")), effect);
    } else if (mnemonic.variant() != null) {
      throw mnemonic.at().error(mnemonic.op().mnemonic() + " has no variants");
    }
    return type == null ? null : bracketed(() -> withoutVariant(type));
  }

  private Object withoutVariant(Class<?> type) {
    if (type == JavaClass.class) {
      return declared.javaClass();
    } else if (type == JavaField.class) {
      return declared.field();
    } else if (type == Callee.class) {
      return declared.callee();
    } else if (type == Integer.class) {
      return in.intFrom(0);
    } else if (type == Compression.class) {
      keyword("base");
      long base = in.integer(Long.MIN_VALUE, Long.MAX_VALUE);
      in.expect(",");
      keyword("shift");
      return new Compression(base, (int) in.integer(0, Integer.SIZE));
    } else if (type == FrameArea.class) {
      String name = in.name("the area's name");
      in.expect(",");
      keyword("bytes");
      return new FrameArea(name, in.intFrom(0));
    }
    throw new IllegalStateException("the text form has no syntax for " + type.getName());
  }

  private <T> T bracketed(Supplier<T> inside) {
    in.expect("[");
    T result = inside.get();
    in.expect("]");
    return result;
  }

  private void keyword(String word) {
    if (!in.acceptWord(word)) {
      throw in.expected("'" + word + "'");
    }
  }

  /** One frame's method, which may be left out, and its bytecode index. */
  Position place() {
    JavaMethod method = in.sees("\"") ? declared.method() : ownMethod;
    return new Position(method, in.intFrom(Integer.MIN_VALUE), null);
  }

  /** A literal for each lane, or one for all. */
  private Lanes lanes(Kind kind) {
    long[] bits = new long[kind.lanes()];
    bits[0] = lane(kind);
    boolean each = in.sees(",");
    for (int i = 1; i < bits.length; i++) {
      if (each) {
        in.expect(",");
      }
      bits[i] = each ? lane(kind) : bits[0];
    }
    return Lanes.of(kind, bits);
  }

  private long lane(Kind kind) {
    if (kind.laneBits() < Integer.SIZE) {
      return in.integer(-(1L << (kind.laneBits() - 1)), (1L << kind.laneBits()) - 1);
    }
    Scanner.Mark start = in.mark();
    return Literals.bits(in.word("a lane"), kind.scalar(), start);
  }

  private Trap trap(Trap.Reason reason) {
    boolean committed = in.acceptWord("committed");
    return new Trap(reason, committed && !in.accept(",") ? null : speculation(), committed);
  }

  private Position speculation() {
    keyword("bet");
    ArrayDeque<Position> outermostFirst = new ArrayDeque<>();
    do {
      outermostFirst.push(place());
    } while (in.acceptWord("in"));
    Position position = outermostFirst.pop();
    for (Position inner : outermostFirst) {
      position = new Position(inner.method(), inner.bci(), position);
    }
    return position;
  }

  private Access access(Storage storage) {
    int offset = 0;
    String alias = Access.ANY;
    Ordering ordering = Ordering.PLAIN;
    do {
      if (in.acceptWord("offset")) {
        offset = in.intFrom(Integer.MIN_VALUE);
      } else if (in.acceptWord("alias")) {
        alias = in.name("an alias class");
      } else {
        Ordering given = in.acceptWord(Ordering.class);
        if (given == null) {
          throw in.expected("'offset', 'alias', or " + Scanner.choices(Ordering.class));
        }
        ordering = given;
      }
    } while (in.accept(","));
    return new Access(storage, offset, alias, ordering);
  }

  private FlatAccess flatAccess(Storage storage) {
    FlatLayout layout = declared.flatLayout();
    if (!in.accept(",")) {
      return new FlatAccess(layout, storage, 0);
    }
    keyword("offset");
    return new FlatAccess(layout, storage, in.intFrom(0));
  }

  private Invocation invocation(Invocation.Dispatch dispatch) {
    JavaMethod method = declared.method();
    JavaClass referenced = method.holder();
    int slots = AttributePrinter.parameterSlots(method);
    while (in.accept(",")) {
      if (in.acceptWord("via")) {
        referenced = declared.javaClass();
      } else if (in.acceptWord("slots")) {
        slots = in.intFrom(0);
      } else {
        throw in.expected("'via' or 'slots'");
      }
    }
    return new Invocation(method, dispatch, referenced, slots);
  }
}
