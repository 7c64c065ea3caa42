package dev.tenon.ir;

/**
 * The table of library routines that a host may have code for: the attribute of {@link Op#ROUTINE}.
 * None of them throws or reaches a safepoint.
 *
 * <p>A signature has the letters of {@link Op}'s, and two more for a <em>place</em>. That is two
 * operands: an array of primitives, and an offset in bytes as {@code Unsafe} takes it. {@code R} is
 * a place that is read, {@code W} one that is written and maybe read. A routine with places touches
 * no other memory. Only where a routine says so may a place be any that {@code Unsafe} can reach.
 *
 * <p>Ranges have been checked by the guards and branches above, which the operands do not show. So
 * a routine with places must not be moved up. Counts are in elements, sizes in bytes, and neither
 * is negative. Bytes and chars are unsigned, and chars may be kept in an array of bytes.
 *
 * <p>More may be added.
 */
public enum Routine {
  /** Whether two ranges of this size have the same bytes. */
  EQUAL("RRl>b"),
  /** How many bytes two ranges of this size have in common at their start. They may be long. */
  MISMATCH("RRl>l"),
  /** The difference of the first unequal pair among so many, or else the last operand. */
  COMPARE_BYTES("RRii>i"),
  COMPARE_CHARS("RRii>i"),
  COMPARE_BYTES_TO_CHARS("RRii>i"),
  /** How many of so many elements come before the first that equals the last operand. */
  FIND_BYTE("Rii>i"),
  FIND_CHAR("Rii>i"),
  /** How many of so many bytes come before the first with its top bit set. */
  COUNT_POSITIVES("Ri>i"),
  /** The first index in one range at which another, which is not empty, occurs; or -1. */
  SEARCH_BYTES("RiRi>i"),
  SEARCH_CHARS("RiRi>i"),
  SEARCH_CHARS_FOR_BYTES("RiRi>i"),
  /** Takes a count and a first h, and makes that 31 h + e for each element e. */
  HASH_BYTES("Rii>i"),
  HASH_SIGNED_BYTES("Rii>i"),
  HASH_CHARS("Rii>i"),
  HASH_SHORTS("Rii>i"),
  HASH_INTS("Rii>i"),
  /** Stores the low bits of the last operand in so many elements. */
  FILL_BYTES("Wil"),
  FILL_CHARS("Wil"),
  FILL_INTS("Wil"),
  FILL_LONGS("Wil"),
  /** Copies so many chars into another array. */
  COPY_CHARS("RWi"),
  /** Copies so many bytes into another array, as chars. */
  INFLATE("RWi"),
  /**
   * Copies so many chars into another array, as bytes. It stops at the first that is above the last
   * operand, 127 or 255, and gives how many it has copied.
   */
  COMPRESS("RWii>i"),

  /** As {@code Unsafe.copyMemory}, between any places. */
  COPY_MEMORY("RWl"),
  /** As {@code Unsafe.setMemory}, at any place. The size fits an int. */
  SET_MEMORY("Wli"),
  /** As {@code ArraysSupport.vectorizedMismatch}, at any places. The count is not zero. */
  MISMATCH_MEMORY("RRii>i"),
  /** A checksum, carried on over so many bytes at any place. */
  CRC32("iRi>i"),
  CRC32C("iRi>i"),
  ADLER32("iRi>i"),

  /** Takes a block into a digest's state. */
  MD5("RW"),
  SHA1("RW"),
  SHA256("RW"),
  SHA512("RW"),
  /** Also takes the size of a block. */
  SHA3("RWi"),
  /**
   * Also takes the index of the first block, and one that the last block does not start after.
   * There is at least one block. Gives the index after the last that it has taken. It may leave one
   * that starts just at the limit.
   */
  MD5_BLOCKS("RWii>i"),
  SHA1_BLOCKS("RWii>i"),
  SHA256_BLOCKS("RWii>i"),
  SHA512_BLOCKS("RWii>i"),
  /** Takes the size of a block before the indexes. */
  SHA3_BLOCKS("RWiii>i"),

  /** Input, output, and the whole array of round keys, for one block. */
  AES_ENCRYPT("RWR"),
  AES_DECRYPT("RWR"),
  /** Also the size of one or more blocks. Decryption needs two different arrays. */
  AES_ECB_ENCRYPT("RWRi"),
  AES_ECB_DECRYPT("RWRi"),
  /** The same, with the chaining value before the size. */
  AES_CBC_ENCRYPT("RWRWi"),
  AES_CBC_DECRYPT("RWRWi"),
  /**
   * Input, output, keys, counter, size, the encrypted counter, and how many of its bytes are used
   * up. Gives how many are afterwards.
   */
  AES_CTR("RWRWiWi>i"),
  /**
   * Input, size, whichever of input and output is the ciphertext, output, keys, GHASH's state and
   * table, and the counter. Gives how many bytes it has done, which may be fewer.
   */
  AES_GCM("RiRWRWWW>i"),
  /** State, the table of the subkey's powers, data, and a count of blocks that is not zero. */
  GHASH("WWRi"),
  /** Makes key stream from a state, and gives its size, which is at most 1024. */
  CHACHA20("RW>i"),
  /** Whole blocks and their size, then the limbs of the accumulator and of the key. */
  POLY1305("RiWR"),
  /** The first elements of both arrays, among the arguments of {@code Base64}'s block methods. */
  BASE64_ENCODE("RiiWii"),
  BASE64_DECODE("RiiWiii>i"),

  /** These take what the {@code impl} methods and shift workers of {@code BigInteger} take. */
  MULTIPLY("RiRiW"),
  SQUARE("RiWi"),
  MONTGOMERY_MULTIPLY("RRRilW"),
  MONTGOMERY_SQUARE("RRilW"),
  SHIFT_LEFT("WRiii"),
  SHIFT_RIGHT("WRiii"),
  /** Its third argument is the index after the last one to change. */
  MULTIPLY_ADD("WRiii>i"),

  /**
   * Sorts ints or floats, of which none is NaN or -0. Takes the first element, the code that {@code
   * newarray} has for their type, and two indexes.
   */
  SORT("Wiii"),
  /** The same for longs and doubles. */
  SORT_WIDE("Wiii"),
  /** Also takes two ints for the bounds of the middle part, and the indexes of two pivots. */
  PARTITION("WiiiWii"),
  PARTITION_WIDE("WiiiWii"),

  /** The methods of {@code Math}, with the results that the host's other tiers give. */
  SIN("d>d", Effect.NONE),
  COS("d>d", Effect.NONE),
  TAN("d>d", Effect.NONE),
  TANH("d>d", Effect.NONE),
  CBRT("d>d", Effect.NONE),
  EXP("d>d", Effect.NONE),
  LOG("d>d", Effect.NONE),
  LOG10("d>d", Effect.NONE),
  POW("dd>d", Effect.NONE),

  /** The methods of {@code Class} and {@code Reflection}, on class objects that are not null. */
  SUPERCLASS("r>r", Effect.NONE),
  IS_ASSIGNABLE("rr>b", Effect.NONE),
  IS_HIDDEN("r>b", Effect.NONE),
  ACCESS_FLAGS("r>i", Effect.NONE),
  /** The length of an object that is not null, or -1 if it is no array. */
  ANY_LENGTH("r>i", Effect.NONE),
  /** Tries the method of {@code Object}. After false it must be called, as if nothing had been. */
  NOTIFY("r>b", Effect.WRITES),
  NOTIFY_ALL("r>b", Effect.WRITES),
  /** Tries {@code Object.clone} on an object, and gives null if the method itself is needed. */
  CLONE("r>r", Effect.WRITES),
  /** Likewise tries {@code Array.newInstance}, with a class object and any length. */
  NEW_ARRAY("ri>r", Effect.WRITES);

  /** A letter for each operand. That of a place's array is the place's. */
  private final String operands;

  private final Kind result;
  private final Effect effect;

  Routine(String signature) {
    this(signature, signature.contains("W") ? Effect.WRITES : Effect.READS);
  }

  Routine(String signature, Effect effect) {
    int arrow = signature.indexOf('>');
    String taken = arrow < 0 ? signature : signature.substring(0, arrow);
    this.operands = taken.replace("R", "Rl").replace("W", "Wl");
    this.result = arrow < 0 ? Kind.VOID : kind(signature.charAt(arrow + 1));
    this.effect = effect;
  }

  private static Kind kind(char letter) {
    return switch (letter) {
      case 'b' -> Kind.I1;
      case 'i' -> Kind.I32;
      case 'l' -> Kind.I64;
      case 'd' -> Kind.F64;
      default -> Kind.REF;
    };
  }

  /** How many operands it takes. */
  public int operandCount() {
    return operands.length();
  }

  /** The kind that one of them must have. */
  public Kind operandKind(int index) {
    return kind(operands.charAt(index));
  }

  /** Whether this operand is the object of a place. The next one is then its offset. */
  public boolean isPlace(int index) {
    return operands.charAt(index) == 'R' || writes(index);
  }

  /** Whether this operand is the object of a place that is written. */
  public boolean writes(int index) {
    return operands.charAt(index) == 'W';
  }

  /** The kind of its result. */
  public Kind result() {
    return result;
  }

  /** What it does besides giving its result. */
  public Effect effect() {
    return effect;
  }
}
