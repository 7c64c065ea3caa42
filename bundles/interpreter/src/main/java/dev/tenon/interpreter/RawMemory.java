package dev.tenon.interpreter;

import dev.tenon.ir.Access;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Little-endian bytes, within an object or at a raw address.
 *
 * <p>The class model has no layouts, so an object's bytes are apart from its fields and elements. A
 * reference has no bytes that could be told: it takes a cell of its own, at its first byte's place.
 */
final class RawMemory implements Memory {
  /** Objects lie at multiples of 2 to this power, so that no access runs from one into another. */
  private static final int SPACING = 36;

  private record Place(Instance object, long offset) {
    Place plus(int bytes) {
      return new Place(object, offset + bytes);
    }

    String byteName() {
      return "byte " + offset;
    }

    String referenceName() {
      return "reference " + offset;
    }
  }

  private final World world;
  private final Heap heap;
  private final Trace trace;
  private final Map<Long, Instance> objects = new HashMap<>();
  private final Map<Instance, Long> addresses = new HashMap<>();
  private final Map<Place, String> aliases = new HashMap<>();

  RawMemory(World world, Heap heap, Trace trace) {
    this.world = world;
    this.heap = heap;
    this.trace = trace;
  }

  /** An address that is far from all others. */
  long addressFor(String name) {
    return heap.dice("address of " + name).nextLong(1, 1L << (63 - SPACING)) << SPACING;
  }

  long addressOf(@Nullable Instance object) {
    if (object == null) {
      return 0;
    }
    long address = addresses.computeIfAbsent(object, _ -> addressFor(heap.name(object)));
    objects.put(address, object);
    return address;
  }

  /** The object at an address. If none is known there, the bytes there become one of this class. */
  Instance objectAt(long address, JavaClass type) {
    Instance object =
        objects.computeIfAbsent(
            address,
            _ ->
                Instance.existing(
                    "object@" + address, ExactClass.of(type), type.isArray() ? 0 : -1));
    addresses.put(object, address);
    return object;
  }

  /** An object and its address lead to the same bytes. */
  private Place place(Access access, Datum base, long index) {
    long offset = index + access.offset();
    Instance object = base.object();
    if (object != null && addresses.getOrDefault(object, 0L) % (1L << SPACING) == 0) {
      return new Place(object, offset);
    }
    long address = base.bits() + addressOf(object) + offset;
    long start = address >> SPACING << SPACING;
    Instance owner = objects.get(start);
    return owner == null ? new Place(world.rawMemory, address) : new Place(owner, address - start);
  }

  @Override
  public Datum load(Access access, Datum base, long index) {
    Place place = place(access, base, index);
    claim(place, access);
    Storage storage = access.storage();
    Kind kind = Kind.of(storage);
    if (kind.isReference() && heap.written(place.object(), place.byteName()) == null) {
      return heap.read(place.object(), referenceCell(place, access)).as(kind);
    }
    long bits = 0;
    for (int i = storage.bytes() - 1; i >= 0; i--) {
      Place part = place.plus(i);
      trace.arbitrary |= heap.written(part.object(), part.referenceName()) != null;
      bits = (bits << 8) | heap.read(part.object(), byteCell(part, access)).bits();
    }
    Stop.unless(!kind.isReference() || bits == 0, "a number is read as a reference");
    return Datum.of(kind, bits).storedAs(storage);
  }

  @Override
  public void store(Access access, Datum base, long index, Datum value) {
    if (access.alias().equals(Access.DESCRIBED)) {
      heap.described.put(base.bits() + index + access.offset(), value);
      return;
    }
    Place place = place(access, base, index);
    claim(place, access);
    trace.arbitrary |= FloatOps.isOpenNaN(value);
    for (int i = 0; i < access.storage().bytes(); i++) {
      Place part = place.plus(i);
      heap.erase(part.object(), part.referenceName());
      heap.erase(part.object(), part.byteName());
      if (!value.kind().isReference()) {
        long bits = (value.bits() >> (8 * i)) & 0xff;
        heap.write(part.object(), byteCell(part, access), Datum.of(Kind.I32, bits));
      }
    }
    if (value.kind().isReference()) {
      heap.write(place.object(), referenceCell(place, access), value.as(Kind.REF));
    }
  }

  /** Holds an access to what its alias class promises. */
  private void claim(Place place, Access access) {
    for (int i = 0; i < access.storage().bytes() && !access.alias().equals(Access.ANY); i++) {
      String earlier = aliases.put(place.plus(i), access.alias());
      Stop.unless(
          earlier == null || earlier.equals(access.alias()), "two alias classes have overlapped");
    }
  }

  /** In half of all runs the upper bytes of each word start as zero, so that numbers are small. */
  private Cell byteCell(Place place, Access access) {
    boolean zero = place.offset() % Long.BYTES != 0 && heap.dice("small words").nextBoolean();
    return cell(place.byteName(), Type.range(Kind.I32, 0, zero ? 0 : 0xff), access);
  }

  private static Cell referenceCell(Place place, Access access) {
    return cell(place.referenceName(), Type.REF, access);
  }

  private static Cell cell(String name, Type type, Access access) {
    return new Cell(name, type, access.alias().equals(Access.IMMUTABLE), null);
  }
}
