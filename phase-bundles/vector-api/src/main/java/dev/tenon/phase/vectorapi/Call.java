package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A call of a method in the table, and what follows for it from the forms of its operands. */
final class Call {
  /** What is known about values. */
  interface Facts {
    /** The form that the value has unless it is null; null if that is not known. */
    @Nullable Form formOf(Value value);
  }

  private final Library library;
  private final Row row;
  private final JavaMethod method;
  private final IntFunction<Value> operands;
  private final @Nullable Storage declaredLane;

  Call(Library library, Row row, JavaMethod method, IntFunction<Value> operands) {
    this.library = library;
    this.row = row;
    this.method = method;
    this.operands = operands;
    this.declaredLane = Objects.requireNonNull(Names.of(method.holder().name())).lane();
  }

  Row row() {
    return row;
  }

  JavaMethod method() {
    return method;
  }

  Value operand(int index) {
    return operands.apply(index);
  }

  /** The type of lane that the method's class is for, if it is for one. */
  @Nullable Storage declaredLane() {
    return declaredLane;
  }

  /** The species that the call works on, if known. */
  @Nullable Species species(Facts facts) {
    Species species = speciesOf(0, facts);
    return species != null && (declaredLane == null || declaredLane == species.lane())
        ? species
        : null;
  }

  private @Nullable Species speciesOf(int operand, Facts facts) {
    Form form = facts.formOf(operand(operand));
    return form != null && form.role() == row.slots().get(operand) ? form.species() : null;
  }

  /** The form of the result, if it has one and that is known. */
  @Nullable Form result(Facts facts) {
    Slot role = row.result();
    Species target = role == null ? null : target(facts);
    return role == null || target == null ? null : target.form(role);
  }

  private @Nullable Species target(Facts facts) {
    if (row.target() == Row.Target.GIVEN) {
      return speciesOf(row.givenSpecies(), facts);
    }
    Species species = species(facts);
    if (species == null) {
      return null;
    }
    Storage lane = targetLane(species.lane());
    int shape =
        row.target() == Row.Target.NAMED_SHAPE ? Library.shape(operand(1)) : species.shape();
    return lane == null || shape == Names.ANY_SHAPE ? null : library.species(lane, shape);
  }

  private @Nullable Storage targetLane(Storage lane) {
    return switch (row.target()) {
      case SAME, GIVEN, NAMED_SHAPE -> lane;
      case NAMED_LANES -> {
        Library.Conversion conversion = conversion();
        yield conversion == null ? Library.lane(operand(1)) : conversion.to();
      }
      case INTEGRAL_LANES -> Kind.vector(lane, 1).mask().lane();
      case FLOATING_LANES ->
          switch (lane) {
            case INT, FLOAT -> Storage.FLOAT;
            case LONG, DOUBLE -> Storage.DOUBLE;
            default -> null;
          };
      case BYTES -> Storage.BYTE;
      case SHORTS -> Storage.SHORT;
      case INTS -> Storage.INT;
      case LONGS -> Storage.LONG;
      case FLOATS -> Storage.FLOAT;
      case DOUBLES -> Storage.DOUBLE;
    };
  }

  /** An operator or a conversion, if the method takes one, comes right after the receiver. */
  private @Nullable Slot secondSlot() {
    return row.slots().size() > 1 ? row.slots().get(1) : null;
  }

  /** The operator that is passed or implied, if it is known and recognised. */
  @Nullable Operator operator() {
    Slot slot = secondSlot();
    if (slot == null || !slot.isOperator()) {
      return row.implied();
    }
    String name = Library.operatorName(operand(1));
    Operator operator = name == null ? null : Operator.named(name);
    return operator != null && operator.fits(slot) ? operator : null;
  }

  Library.@Nullable Conversion conversion() {
    return secondSlot() == Slot.CONVERSION ? Library.conversion(operand(1)) : null;
  }

  /**
   * Why the call cannot be built, in words for a remark; null if nothing but classes is missing.
   */
  @Nullable String objection(Facts facts) {
    Species species = species(facts);
    if (species == null) {
      return "the species is not known, or is not always the same";
    }
    Slot second = secondSlot();
    if (second != null && second.isOperator()) {
      Operator operator = operator();
      if (operator == null || !operator.appliesTo(Kind.vector(species.lane(), 1))) {
        String name = Library.operatorName(operand(1));
        return name == null
            ? "the operator is no constant"
            : "the operator " + name + " is not recognised on such lanes";
      }
    }
    Library.Conversion conversion = conversion();
    if (second == Slot.CONVERSION && conversion == null) {
      return "the conversion is no constant";
    }
    Form result = result(facts);
    if (result == null && row.result() != null) {
      return "the species of the result is not known";
    }
    Species target = result == null ? species : result.species();
    if (conversion != null
        && (conversion.from() != species.lane() || conversion.to() != target.lane())) {
      return "the conversion is for other lanes";
    }
    return isTooWide(species) || isTooWide(target) ? "the IR has no vectors of this shape" : null;
  }

  private static boolean isTooWide(Species species) {
    return species.exists() && !species.hasKind();
  }

  /** Whether all classes of a call without objection are initialized, as they are once it ran. */
  boolean isReady(Facts facts) {
    Species species = Objects.requireNonNull(species(facts));
    Form result = result(facts);
    boolean ready = species.exists() && (result == null || result.isInitialized());
    for (Slot slot : row.slots()) {
      ready &= !slot.isBox() || species.form(slot).isInitialized();
    }
    return ready;
  }
}
