package dev.tenon.itests.scale;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs.Result;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScaleTest {
  @Test
  void largeMethodsCompileOnSmallStackAndGiveRightAnswers() throws Exception {
    String all = Stream.of(Shape.values()).map(shape -> shape + "\n").collect(Collectors.joining());
    assertEquals(new Result(0, all, ""), Compiler.launch(SmallStack.class));
  }
}
