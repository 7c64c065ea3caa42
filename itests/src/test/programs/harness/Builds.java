package harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Parts of the names of methods that intrinsics must have built in the case's final code. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Builds {
  String[] value();

  /** The ends of the names of the VM's fields, if any, that must not be zero for this to apply. */
  String[] stub() default {};
}
