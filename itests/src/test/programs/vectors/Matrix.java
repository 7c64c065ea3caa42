package vectors;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorOperators.Conversion;
import jdk.incubator.vector.VectorOperators.Operator;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;
import vectors.Case.Operand;

/**
 * The cases of one species: each public method of its vectors, masks, shuffles and itself, with
 * each operator and each second species that it can take, and a few that it must refuse.
 *
 * <p>The seed settles the rest for each case: which numbers are constants, whether the call names
 * {@code Vector} or its subclass, and whether it is {@linkplain Case#boxed boxed}.
 */
final class Matrix {
  private static final List<Field> OPERATORS = List.of(VectorOperators.class.getFields());

  /** One in so many tokens that a method must refuse gets a case. */
  private static final int REFUSALS = 40;

  private final Species species;
  private final SplittableRandom random;
  private final List<Case> cases = new ArrayList<>();

  private Matrix(Species species, long seed) {
    this.species = species;
    random = new SplittableRandom(seed * 1009 + species.toString().hashCode());
  }

  static List<Case> of(Species species, long seed) {
    Matrix matrix = new Matrix(species, seed);
    for (Class<?> owner :
        List.of(
            species.vectorClass(), VectorMask.class, VectorShuffle.class, VectorSpecies.class)) {
      for (Method method : methods(owner).values()) {
        matrix.bind(owner, method, new ArrayList<>(), species);
      }
    }
    return matrix.cases;
  }

  /** By name and parameters, each with its narrowest result, as javac would choose. */
  private static Map<String, Method> methods(Class<?> owner) {
    Map<String, Method> methods = new TreeMap<>();
    for (Method method : owner.getMethods()) {
      if (method.getDeclaringClass() != Object.class) {
        methods.merge(
            method.getName() + Arrays.toString(method.getParameterTypes()),
            method,
            (one, other) ->
                one.getReturnType().isAssignableFrom(other.getReturnType()) ? other : one);
      }
    }
    return methods;
  }

  /** Adds a case for each way to give the remaining parameters their tokens. */
  private void bind(Class<?> owner, Method method, List<Field> tokens, Species target) {
    int position = tokens.size();
    if (position == method.getParameterCount()) {
      add(owner, method, tokens, target);
      return;
    }
    for (Field token : tokens(method, position, target)) {
      tokens.add(token);
      Species next =
          switch (token == null ? null : Species.read(token)) {
            case Conversion<?, ?> conversion -> species.withLane(conversion.rangeType());
            case VectorSpecies<?> value -> new Species(token, value);
            case null, default -> target;
          };
      bind(owner, method, tokens, next);
      tokens.removeLast();
    }
  }

  /** The tokens to try for a parameter, or just null if it takes none. */
  private List<Field> tokens(Method method, int position, Species target) {
    Class<?> type = method.getParameterTypes()[position];
    if (Operator.class.isAssignableFrom(type)) {
      return OPERATORS.stream()
          .filter(field -> type.isAssignableFrom(field.getType()))
          .filter(field -> fits((Operator) Species.read(field)))
          .toList();
    } else if (type == VectorSpecies.class) {
      return Species.ALL.stream()
          .filter(other -> fits(method, other, target))
          .map(Species::field)
          .toList();
    } else if (type == Class.class) {
      return Stream.of(species.lane(), any(Species.ALL).lane())
          .distinct()
          .map(lane -> Species.field(MethodType.methodType(lane).wrap().returnType(), "TYPE"))
          .toList();
    } else if (type == VectorShape.class) {
      return List.of(Species.field(type, any(List.of(VectorShape.values())).name()));
    }
    return Arrays.asList((Field) null);
  }

  private boolean fits(Operator operator) {
    return operator instanceof Conversion<?, ?> conversion
        ? conversion.domainType() == species.lane()
        : operator.compatibleWith(species.lane())
            || operator == VectorOperators.ZOMO // It works on floats, whatever it says.
            || random.nextInt(REFUSALS) == 0;
  }

  private boolean fits(Method method, Species other, Species target) {
    if (Modifier.isStatic(method.getModifiers())) {
      return other == species;
    }
    return switch (method.getName()) {
      case "convertShape" -> other.lane() == target.lane();
      case "cast" -> other.length() == species.length() || random.nextInt(REFUSALS) == 0;
      case "check", "partLimit" -> other == species || random.nextInt(REFUSALS) == 0;
      default -> true;
    };
  }

  private void add(Class<?> owner, Method method, List<Field> tokens, Species target) {
    List<Operand> operands = new ArrayList<>();
    if (!Modifier.isStatic(method.getModifiers())) {
      operands.add(receiver(owner));
    }
    Samples samples = new Samples(species, target, method, random);
    for (int position = 0; position < tokens.size(); position++) {
      Class<?> type = method.getParameterTypes()[position];
      Role role = Role.of(method, position);
      if (method.getName().equals("equals")) {
        operands.add(receiver(owner));
      } else if (type == Object.class) {
        operands.add(new Operand(species.lane().arrayType(), Role.ARRAY, null));
      } else if (role != Role.TOKEN && random.nextInt(100) < role.constantShare) {
        operands.add(new Operand(type, role, samples.constant(type, role)));
      } else {
        operands.add(new Operand(type, role, tokens.get(position)));
      }
    }
    boolean boxed = owner != VectorSpecies.class && random.nextInt(25) == 0;
    Method general = random.nextInt(5) == 0 ? inVector(owner, method) : null;
    cases.add(
        general == null
            ? new Case(species, target, owner, method, operands, boxed, random.nextLong())
            : new Case(species, target, Vector.class, general, operands, boxed, random.nextLong()));
  }

  private Operand receiver(Class<?> owner) {
    return new Operand(
        owner, Role.of(owner), owner == VectorSpecies.class ? species.field() : null);
  }

  /** The method of {@code Vector} that this one overrides, if any. */
  private Method inVector(Class<?> owner, Method method) {
    try {
      return owner == species.vectorClass()
          ? Vector.class.getMethod(method.getName(), method.getParameterTypes())
          : null;
    } catch (NoSuchMethodException none) {
      return null;
    }
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
