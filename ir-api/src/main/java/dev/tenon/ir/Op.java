package dev.tenon.ir;

import static dev.tenon.ir.Effect.ALLOCATES;
import static dev.tenon.ir.Effect.CHECKS;
import static dev.tenon.ir.Effect.ENDS;
import static dev.tenon.ir.Effect.NONE;
import static dev.tenon.ir.Effect.PINNED;
import static dev.tenon.ir.Effect.READS;
import static dev.tenon.ir.Effect.WRITES;

import dev.tenon.model.ArrayProperty;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The table of operations, which drives the builder, the verifier and the text form.
 *
 * <p>A signature has a letter for each operand, then {@code >} and one for the result, if any:
 *
 * <pre>
 * b i1   i i32   l i64   r ref   n narrow   p ref or i64   ? any kind
 * I one of i32 and i64   B one of i1, i32 and i64   F one of f32 and f64   T any one kind
 * M the kind of the attribute's storage   * any number of operands of any kind
 * V any one vector   m its mask   s its scalar   d twice its lanes   w any vector
 * </pre>
 *
 * A capital stands for the same kind wherever it appears. A trailing {@code !} means that the
 * instruction has a frame state, and {@code ~} that it may have one. Operands that Java would check
 * (for null, zero, range) have been checked, and arrive refined by that check.
 *
 * <p>More may be added. A phase must leave an op that it does not know alone, and go by its {@link
 * Effect}. A target must deny the ops that it does not know, and {@code reshaping} then builds them
 * from others.
 */
public enum Op {
  // Integers wrap around. Shift counts are taken modulo the width.
  ADD("II>I"),
  SUB("II>I"),
  MUL("II>I"),
  /** The upper half of the signed double-width product. */
  MUL_HIGH("II>I"),
  UMUL_HIGH("II>I"),
  /** The divisor is not zero. MIN_VALUE / -1 is MIN_VALUE. Pinned: no type says "not zero". */
  DIV("II>I", PINNED),
  REM("II>I", PINNED),
  UDIV("II>I", PINNED),
  UREM("II>I", PINNED),
  NEG("I>I"),
  ABS("I>I"),
  MIN("II>I"),
  MAX("II>I"),
  AND("BB>B"),
  OR("BB>B"),
  XOR("BB>B"),
  SHL("Ii>I"),
  SHR("Ii>I"),
  USHR("Ii>I"),
  ROTATE_LEFT("Ii>I"),
  BIT_COUNT("I>i"),
  /** The width, for zero. */
  LEADING_ZEROS("I>i"),
  TRAILING_ZEROS("I>i"),
  REVERSE_BYTES("I>I"),

  // Floating point, exactly as Java's operators and Math define it.
  FADD("FF>F"),
  FSUB("FF>F"),
  FMUL("FF>F"),
  FDIV("FF>F"),
  FREM("FF>F", Level.JAVA, NONE, null),
  FNEG("F>F"),
  FABS("F>F"),
  FMIN("FF>F"),
  FMAX("FF>F"),
  FMA("FFF>F"),
  SQRT("F>F"),
  FLOOR("F>F"),
  CEIL("F>F"),
  RINT("F>F"),

  // Conversions.
  /** From the low 8 bits. */
  SEXT8("i>i"),
  SEXT16("i>i"),
  SEXT("i>l"),
  ZEXT("i>l"),
  TRUNC("l>i"),
  /** One for true, zero for false. */
  FROM_BOOL("b>i"),
  TO_FLOAT("I>F"),
  /** As Java's cast: towards zero, saturating, and zero for NaN. */
  TO_INT("F>I"),
  /** From one float kind to the other. */
  FCONVERT("F>?"),
  /** The same bits, between an integer and a float of one width. */
  BITCAST("?>?"),

  /** Compares integers, floats or references. */
  CMP("TT>b", Level.ANY, NONE, Condition.class),
  SELECT("bTT>T"),

  // Vectors. Lanes wrap around, and floats behave as in Java, but for which NaN a result is.
  VECTOR_CONSTANT(">w", Level.ANY, NONE, Lanes.class),
  /** Every lane is the operand, which is the result's scalar, cut to the lane's width. */
  BROADCAST("?>w"),
  /** Takes as many vectors of one kind as the attribute says. Pinned if it divides integers. */
  LANEWISE("V*>V", Level.ANY, NONE, Lanewise.class),
  /** Shifts or rotates all lanes by one count, modulo the lane's width. */
  SHIFT_LANES("Vi>V", Level.ANY, NONE, Lanewise.class),
  /** The mask of the lanes in which the condition holds. */
  COMPARE_LANES("VV>m", Level.ANY, NONE, Condition.class),
  /** Takes a mask, the vector for the lanes that it sets, and the vector for the others. */
  BLEND("mVV>V"),
  /** The lane with this index. A byte or short is sign-extended. */
  EXTRACT("V>s", Level.ANY, NONE, Integer.class),
  /** The vector, but for the lane with this index, which is the scalar cut to the lane's width. */
  INSERT("Vs>V", Level.ANY, NONE, Integer.class),
  /**
   * Combines all lanes by an {@linkplain Lanewise#reduces op that reduces}: the lower half of the
   * vector with the upper half, lane by lane, until one lane is left to extract. There is no
   * starting value, so the sum of negative zeros is negative.
   */
  REDUCE("V>s", Level.ANY, NONE, Lanewise.class),
  /** Converts each lane to the result's type of lane. The count of lanes stays. */
  CONVERT_LANES("V>w", Level.ANY, NONE, LaneConversion.class),
  /**
   * A vector of the same width with wider integers. Each is the sum of the lanes whose place it
   * takes, which are extended as the attribute says.
   */
  SUM_LANES("V>w", Level.ANY, NONE, LaneConversion.class),
  /** The same bits as another vector of the same width. */
  REINTERPRET("V>w"),
  /** The piece with this index, of the vector cut into shorter ones of the result's kind. */
  PART("V>w", Level.ANY, NONE, Integer.class),
  /** The lanes of the first, then those of the second. */
  CONCAT("VV>d"),
  /** The first's lanes from this index, which is below their count, then the second's. */
  SLICE("VV>V", Level.ANY, NONE, Integer.class),
  /** Lane i is the first's lane whose index is the second's lane i, modulo the count of lanes. */
  PERMUTE("Vm>V"),
  /**
   * Permutes each 16 bytes of a vector of bytes among themselves. A negative index gives zero; any
   * other is below 16 and below the count of lanes. Only {@code reshaping} makes it.
   */
  PICK_BYTES("VV>V"),
  /** The lanes that the mask sets, moved down in their order, then zeros. */
  COMPRESS_LANES("Vm>V"),
  /** The lowest lanes, moved up in their order to the lanes that the mask sets; zeros elsewhere. */
  EXPAND_LANES("Vm>V"),
  /** Bit i is whether a mask sets lane i. The other bits are zero. */
  MASK_TO_BITS("V>l"),
  /** The mask that sets lane i if bit i is set. The other bits are ignored. */
  MASK_FROM_BITS("l>w"),

  /** Its operand with a narrower type, which holds because of the branches and guards above. */
  REFINE("T>T", PINNED),
  /**
   * Deoptimizes unless the condition holds. With a second operand it gives that operand, refined by
   * what the condition shows.
   */
  GUARD("b*>?!", Level.ANY, CHECKS, Trap.class),
  /** A safepoint. Every cycle has one, with a state from which the interpreter can resume. */
  POLL("!", CHECKS),
  /** Stands for the poll of a loop that is certain to end soon. It has the state, but no code. */
  CHECKPOINT("!", Level.JAVA, CHECKS, null),
  /** Keeps its operands computed, and its objects reachable, up to here. */
  KEEP_ALIVE("*", CHECKS),
  /**
   * The fence that ends a constructor takes the object. It then only has to keep the stores so far
   * before those that publish this object.
   */
  FENCE("*", Level.ANY, WRITES, Ordering.class),
  /** Tells the processor that this is a busy wait. */
  SPIN_WAIT("", WRITES),
  EXTENSION("*>?~", Level.ANY, WRITES, Extension.class),

  /** Reads a field of the object; a static field takes no object. */
  FIELD_GET("*>M", Level.JAVA, READS, JavaField.class),
  /** Takes the object, unless the field is static, then the value. */
  FIELD_SET("*", Level.JAVA, WRITES, JavaField.class),
  ARRAY_LENGTH("r>i", Level.JAVA, NONE, null),
  /**
   * The low bits of the address of an element. It is a hint for aligning vectors, and may be any
   * number: the array may have moved by the time that it is used.
   */
  ARRAY_PLACE("ri>i", Level.JAVA, PINNED, Storage.class),
  /** {@code BYTE} also serves boolean arrays. */
  ARRAY_GET("ri>M", Level.JAVA, READS, Storage.class),
  /** Stores the value's low bits, with no store check. */
  ARRAY_SET("riM", Level.JAVA, WRITES, Storage.class),
  /**
   * Whether an array has the property; false for null and for other objects. An array of references
   * takes {@link #ARRAY_GET} and {@link #ARRAY_SET} only if it is not flat, and the two ops below
   * only if it is. No operand shows which, so they are never moved above a guard or a branch.
   */
  ARRAY_IS("r>b", Level.JAVA, NONE, ArrayProperty.class),
  /** Reads one field of an element of a flat array. */
  FLAT_GET("ri>M", Level.JAVA, READS, FlatAccess.class),
  FLAT_SET("riM", Level.JAVA, WRITES, FlatAccess.class),
  /**
   * Tries {@code System.arraycopy}, on unchecked operands. After false, the method itself must be
   * called, and will have the same outcome as if nothing had been tried.
   */
  ARRAY_COPY("ririi>b", Level.JAVA, WRITES, null),
  /** A library routine that the host has code for. The attribute has its signature and effect. */
  ROUTINE("*>?", Level.JAVA, WRITES, Routine.class),
  /** False for null. */
  INSTANCE_OF("r>b", Level.JAVA, NONE, JavaClass.class),
  /** Whether a non-null object's class is exactly this one. */
  HAS_CLASS("r>b", Level.JAVA, NONE, JavaClass.class),
  /** Whether the array of references can hold the value, which may be null. */
  CAN_STORE("rr>b", Level.JAVA, NONE, null),
  /** {@code Class.isInstance}: a non-null class object, then an object or null. */
  IS_INSTANCE("rr>b", Level.JAVA, NONE, null),
  /** {@code Object.getClass}. */
  CLASS_OF("r>r", Level.JAVA, NONE, null),
  /** A non-null object's identity hash if it is at hand, or else zero. */
  PEEK_HASH("r>i", Level.JAVA, READS, null),
  CURRENT_THREAD(">r", Level.JAVA, READS, null),
  /** Whether the class is initialized, or is being initialized by this thread. */
  IS_INITIALIZED(">b", Level.JAVA, READS, JavaClass.class),
  /** Whether a debugger now wants to hear of this thread's exceptions. */
  IS_WATCHED(">b", Level.JAVA, READS, null),
  /**
   * Adds one to the cell with this index, atomically, and gives what it held. The cells are a
   * counter's, from {@link dev.tenon.count.Counters}. No other op reads or writes them.
   */
  COUNT("ri>l", Level.JAVA, WRITES, null),
  /** Takes a counter's cells, its new classes, and a non-null class object to count. */
  COUNT_CLASS("rrr", Level.JAVA, WRITES, null),
  /** Allocations have the state before their bytecode, where the interpreter reports a failure. */
  NEW(">r!", Level.JAVA, ALLOCATES, JavaClass.class),
  /** What {@code valueOf} gives for a number that fits the class, which is a {@link Box}. */
  BOX("?>r!", Level.JAVA, ALLOCATES, JavaClass.class),
  /** The attribute is the array's class, and the length is not negative. */
  NEW_ARRAY("i>r!", Level.JAVA, ALLOCATES, JavaClass.class),
  /** Takes a length, which is not negative, for each dimension to fill. */
  NEW_MULTI_ARRAY("*>r!", Level.JAVA, ALLOCATES, JavaClass.class),
  /**
   * The exception that the bytecode of its state throws when the check with this reason fails. The
   * operands are what a message needs: index and array, object and class object, or length. The
   * reason {@code intrinsic} stands for an overflow, and takes the wrapped result.
   */
  NEW_FAILURE("*>r!", Level.JAVA, ALLOCATES, Trap.Reason.class),
  /**
   * Registers the object if its class has a finalizer. The state is that before the {@code return}
   * of Object's constructor.
   */
  REGISTER_FINALIZER("r!", Level.JAVA, WRITES, null),
  /** The state is the one that follows, with the object as its last lock. */
  LOCK("r!", Level.JAVA, WRITES, null),
  /** The attribute counts the locks still held afterwards, those of inlining callers included. */
  UNLOCK("r", Level.JAVA, WRITES, Integer.class),
  /** Takes the receiver, non-null, and the arguments. The state is that before the bytecode. */
  INVOKE("*>?!", Level.JAVA, WRITES, Invocation.class),
  /** The exception that led here. It comes first in the exceptional successor of a catch. */
  EXCEPTION(">r", Level.JAVA, WRITES, null),
  /** The local with this index, from the interpreter's saved frame. */
  OSR_LOCAL("l>?", Level.JAVA, READS, Integer.class),
  /** Takes over the interpreter's lock with this index, oldest first, and gives its object. */
  OSR_LOCK("l>r", Level.JAVA, WRITES, Integer.class),
  /** Frees the saved frame. No safepoint or guard may come before it. */
  OSR_END("l", Level.JAVA, WRITES, null),
  /** {@code Unsafe}'s accesses take an object or null, and an offset in bytes. */
  UNSAFE_GET("rl>M", Level.JAVA, READS, Access.class),
  UNSAFE_SET("rlM", Level.JAVA, WRITES, Access.class),
  /** Takes the expected and the new value, and gives the value found. Int, long or reference. */
  UNSAFE_CAS("rlMM>M", Level.JAVA, WRITES, Access.class),
  UNSAFE_SWAP("rlM>M", Level.JAVA, WRITES, Access.class),
  UNSAFE_ADD("rlM>M", Level.JAVA, WRITES, Access.class),

  /**
   * Reads the elements from an index on into lanes of their own type, which the attribute names.
   *
   * <p>Every access of vectors may take a {@linkplain Instruction#mask mask} as one more operand. A
   * lane that this does not set is read as zero, is not written, and may lie out of bounds. The
   * other lanes are in bounds because of the checks above, which no operand need show: so such an
   * access is never moved above a guard or a branch. It is plain, and needs no alignment.
   */
  VECTOR_ARRAY_GET("ri*>w", Level.JAVA, READS, Storage.class),
  VECTOR_ARRAY_SET("riV*", Level.JAVA, WRITES, Storage.class),
  /** Takes the index of each lane's element, in a vector of as many ints. */
  VECTOR_ARRAY_GATHER("rw*>w", Level.JAVA, READS, Storage.class),
  /** Takes the indexes, then the values. Where two indexes are the same, the higher lane wins. */
  VECTOR_ARRAY_SCATTER("rwV*", Level.JAVA, WRITES, Storage.class),
  /** Takes the bytes of a flat array as lanes. The elements hold no references. */
  VECTOR_FLAT_GET("ri*>w", Level.JAVA, READS, FlatAccess.class),
  VECTOR_FLAT_SET("riV*", Level.JAVA, WRITES, FlatAccess.class),
  /** Takes an object or null, and an offset in bytes. The attribute's storage is the lane's. */
  VECTOR_UNSAFE_GET("rl*>w", Level.JAVA, READS, Access.class),
  VECTOR_UNSAFE_SET("rlV*", Level.JAVA, WRITES, Access.class),
  /**
   * An object of this class of the Vector API with these lanes. For a mask's or a shuffle's class,
   * they are integers as wide as the lanes of its species. The object's identity means nothing.
   */
  VECTOR_BOX("V>r!", Level.JAVA, ALLOCATES, JavaClass.class),
  /** The lanes of a non-null object of exactly this class, as {@link #VECTOR_BOX} takes them. */
  VECTOR_UNBOX("r>w", Level.JAVA, NONE, JavaClass.class),

  /** Memory ops take a base and an index in bytes. They have no barriers and no checks. */
  LOAD("pl>M", Level.LOW, READS, Access.class),
  STORE("plM", Level.LOW, WRITES, Access.class),
  /** Takes the expected and the new value, and gives the value found. Four or eight bytes. */
  CAS("plMM>M", Level.LOW, WRITES, Access.class),
  SWAP("plM>M", Level.LOW, WRITES, Access.class),
  /** Gives the value before the addition. */
  FETCH_ADD("plM>M", Level.LOW, WRITES, Access.class),
  /** As {@link #VECTOR_ARRAY_GET} says, with or without a mask. The storage is the lane's. */
  VECTOR_LOAD("pl*>w", Level.LOW, READS, Access.class),
  VECTOR_STORE("plV*", Level.LOW, WRITES, Access.class),
  /** A lane lies at base + offset + its own int index, with sign, times the lane's size. */
  GATHER("pw*>w", Level.LOW, READS, Access.class),
  SCATTER("pwV*", Level.LOW, WRITES, Access.class),
  /** Whether a class word has the property. {@code reshaping} does away with these three ops. */
  WORD_IS("I>b", Level.LOW, NONE, ArrayProperty.class),
  /** The class in a class word, without the properties. These are ones that the class can have. */
  WORD_CLASS("I>I", Level.LOW, NONE, null),
  /** What {@link #WORD_CLASS} gives for this class. */
  CLASS_ID(">I", Level.LOW, NONE, JavaClass.class),
  COMPRESS("r>n", Level.LOW, NONE, Compression.class),
  DECOMPRESS("n>r", Level.LOW, NONE, Compression.class),
  /** Where the object is now. The result is void at the next safepoint. */
  ADDRESS_OF("r>l", Level.LOW, PINNED, null),
  /** The object at an address, whose header has been written. */
  OBJECT_AT("l>r", Level.LOW, PINNED, null),
  /** The host's record of the running thread. The result is void at the next safepoint. */
  THREAD(">l", Level.LOW, PINNED, null),
  /** The address of a frame area. The result is void at the next safepoint: frames can move. */
  FRAME_ADDRESS(">l", Level.LOW, PINNED, FrameArea.class),
  /** A call is a safepoint if it has a state. */
  CALL("*>?~", Level.LOW, WRITES, Callee.class),

  JUMP("", ENDS),
  /** Takes the first edge if the condition holds, and the second if not. */
  BRANCH("b", ENDS),
  /** Takes the edge with this index, which is known to exist. */
  TABLE("i", ENDS),
  /**
   * Stands right after an instruction that may throw. The first edge is the normal one. The second
   * has no arguments, and leads to a block with no other predecessor. An exception from an
   * instruction that no catch follows leaves the function.
   */
  CATCH("", ENDS),
  /** Takes the result, unless that is void. */
  RETURN("*", ENDS),
  /** Leaves the function with an exception. All locks have been released. */
  UNWIND("r", ENDS),
  DEOPTIMIZE("!", Level.ANY, ENDS, Trap.class);

  /** When an op may appear. */
  public enum Level {
    ANY,
    /** Until the host has lowered the function. */
    JAVA,
    /** Made by the host. */
    LOW
  }

  private final String operands;
  private final char result;
  private final boolean needsState;
  private final boolean allowsState;
  private final Level level;
  private final Effect effect;
  private final @Nullable Class<?> attribute;
  private final boolean dependsOnAttribute;

  Op(String signature) {
    this(signature, NONE);
  }

  Op(String signature, Effect effect) {
    this(signature, Level.ANY, effect, null);
  }

  Op(String signature, Level level, Effect effect, @Nullable Class<?> attribute) {
    this.needsState = signature.endsWith("!");
    this.allowsState = needsState || signature.endsWith("~");
    int end = signature.length() - (allowsState ? 1 : 0);
    int arrow = signature.indexOf('>');
    this.operands = signature.substring(0, arrow < 0 ? end : arrow);
    this.result = arrow < 0 ? 'v' : signature.charAt(arrow + 1);
    this.level = level;
    this.effect = effect;
    this.attribute = attribute;
    this.dependsOnAttribute =
        effect == READS
            || attribute == Lanewise.class
            || attribute == Routine.class
            || attribute == Extension.class;
  }

  /** The name in the text form. */
  public String mnemonic() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The signature's letters for the operands. */
  public String operandLetters() {
    return operands;
  }

  /** The signature's letter for the result; {@code v} if there is none. */
  public char resultLetter() {
    return result;
  }

  /** Whether each of its instructions must have a frame state. */
  public boolean needsState() {
    return needsState;
  }

  /** Whether its instructions may have a frame state. */
  public boolean allowsState() {
    return allowsState;
  }

  /** Whether it may appear before lowering, after it, or both. */
  public Level level() {
    return level;
  }

  /** The effect in general; {@link Instruction#effect} knows better. */
  public Effect effect() {
    return effect;
  }

  /** False if all its instructions have just the op's effect. */
  boolean dependsOnAttribute() {
    return dependsOnAttribute;
  }

  /** The class of its instructions' attribute, or null if they have none. */
  public @Nullable Class<?> attribute() {
    return attribute;
  }

  /** Whether it ends a block. */
  public boolean isTerminator() {
    return effect == ENDS;
  }

  /** Whether it makes or takes vectors, and touches no memory and no object. */
  public boolean isVectorArithmetic() {
    return isAmong(VECTOR_CONSTANT, MASK_FROM_BITS);
  }

  /** Whether it reads or writes the lanes of a vector in memory, at either level. */
  public boolean isVectorAccess() {
    return isAmong(VECTOR_ARRAY_GET, VECTOR_UNSAFE_SET) || isAmong(VECTOR_LOAD, SCATTER);
  }

  private boolean isAmong(Op first, Op last) {
    return ordinal() >= first.ordinal() && ordinal() <= last.ordinal();
  }

  /** Whether its two operands can be exchanged. */
  public boolean isCommutative() {
    return switch (this) {
      case ADD, MUL, MUL_HIGH, UMUL_HIGH, MIN, MAX, AND, OR, XOR, FADD, FMUL -> true;
      default -> false;
    };
  }

  /** The kind of the result, or null if it does not follow from attribute and operands. */
  public @Nullable Kind resultKind(@Nullable Object attributeValue, Value... values) {
    return switch (result) {
      case 'v' -> Kind.VOID;
      case 'b' -> Kind.I1;
      case 'i' -> Kind.I32;
      case 'l' -> Kind.I64;
      case 'r' -> Kind.REF;
      case 'n' -> Kind.NARROW;
      case 'M' -> Kind.of(storage(Objects.requireNonNull(attributeValue)));
      case '?' -> null;
      case 'w' -> attributeValue instanceof Lanes lanes ? lanes.kind() : null;
      case 'm' -> values[0].kind().mask();
      case 's' -> values[0].kind().scalar();
      case 'd' -> values[0].kind().withLanes(2 * values[0].kind().lanes());
      default -> {
        int same = operands.indexOf(result);
        yield same < 0 || same >= values.length ? null : values[same].kind();
      }
    };
  }

  /** The storage that a field, an access or an array op's attribute stands for. */
  public static Storage storage(Object attribute) {
    if (attribute instanceof Access access) {
      return access.storage();
    } else if (attribute instanceof FlatAccess access) {
      return access.storage();
    }
    return attribute instanceof JavaField field ? field.storage() : (Storage) attribute;
  }
}
