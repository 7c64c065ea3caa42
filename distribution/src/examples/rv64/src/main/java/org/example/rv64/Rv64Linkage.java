package org.example.rv64;

import static org.example.rv64.Register.*;

import dev.tenon.code.CArguments;
import dev.tenon.code.CType;
import dev.tenon.code.CType.Member;
import dev.tenon.code.ObjectFormat;
import dev.tenon.codegen.link.CConventions;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.NativeLinkage;
import java.util.EnumSet;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Where C puts arguments, and which registers it has a function keep, under the ABI LP64D. */
@Component(service = Linkage.class)
public final class Rv64Linkage implements NativeLinkage {
  private static final Convention C =
      new Convention(
          List.copyOf(EnumSet.range(A0, A7)),
          List.copyOf(EnumSet.range(FA0, FA7)),
          null,
          EnumSet.allOf(Register.class).stream()
              .filter(register -> register.name().matches("F?S\\d+"))
              .toList());

  @Override
  public String architecture() {
    return Rv64Target.ARCHITECTURE;
  }

  @Override
  public ObjectFormat format() {
    return Rv64Frame.FORMAT;
  }

  FunctionConventions conventions() {
    return new CConventions(C, SP);
  }

  @Override
  public CArguments arguments(List<CType> parameters) {
    CArguments arguments = new CArguments(C.general().size(), C.floating().size());
    for (int index = 0; index < parameters.size(); index++) {
      CType type = parameters.get(index);
      if (goesByMember(type.members(), arguments)) {
        for (Member member : type.members()) {
          if (member.isFloat()) {
            arguments.inFloat(index, member.offset(), member.storage().bytes());
          } else {
            arguments.inGeneral(index, member.offset(), member.storage().bytes());
          }
        }
      } else if (type.words() > 2) {
        arguments.byReference(index, type);
      } else {
        arguments.inWords(index, type);
      }
    }
    return arguments;
  }

  /** One or two floats, or a float and an integer, take a register each if these are free. */
  private static boolean goesByMember(List<Member> members, CArguments arguments) {
    long floats = members.stream().filter(Member::isFloat).count();
    return members.size() <= 2
        && members.stream().noneMatch(member -> member.storage() == Storage.REF)
        && floats > 0
        && floats <= arguments.freeFloat()
        && members.size() - floats <= arguments.freeGeneral();
  }
}
