package vectors;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * One call of the API.
 *
 * @param target the species of a vector that it returns, or the one that it takes beside its own
 * @param owner the class that the call names
 * @param operands the receiver, if there is one, and the arguments
 * @param boxed whether vectors, masks and shuffles come and go as objects. Otherwise they are
 *     loaded from arrays with a constant species, and stored to one
 * @param seed for its inputs
 */
record Case(
    Species species,
    Species target,
    Class<?> owner,
    Method method,
    List<Operand> operands,
    boolean boxed,
    long seed) {

  /**
   * A value that the call takes.
   *
   * @param constant a static field or a primitive's box, or null if each row has its own value
   */
  record Operand(Class<?> type, Role role, Object constant) {
    @Override
    public String toString() {
      if (constant instanceof Field field) {
        return switch (Species.read(field)) {
          case Class<?> lane -> lane + ".class";
          case jdk.incubator.vector.VectorSpecies<?> value -> new Species(field, value).toString();
          default -> field.getName();
        };
      }
      String name = constant == null ? role.name().toLowerCase(Locale.ROOT) : constant.toString();
      return role == Role.SCALAR && type == long.class ? "(long) " + name : name;
    }
  }

  /** Such as {@code int256 IntVector.lanewise(vector, ADD, 7, mask)}. */
  @Override
  public String toString() {
    String call = species + " " + owner.getSimpleName() + "." + method.getName() + "(";
    StringJoiner text = new StringJoiner(", ", call, boxed ? ") boxed" : ")");
    operands.forEach(operand -> text.add(operand.toString()));
    return text.toString();
  }
}
