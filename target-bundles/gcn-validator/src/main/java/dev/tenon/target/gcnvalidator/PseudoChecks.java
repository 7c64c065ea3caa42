package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Pseudo;
import java.util.List;
import java.util.Set;

/** The shapes of the pseudo instructions. */
final class PseudoChecks extends InstructionChecks {
  private static final Set<Long> PRIVATE_SIZES = Set.of(1L, 2L, 4L, 8L, 12L, 16L);

  private final Block block;
  private final List<Operand> operands;

  /** Without a last one in scc, unless that is copied there. */
  private final List<Operand> results;

  PseudoChecks(Subject subject, Block block, Instruction instruction) {
    super(subject, instruction);
    this.block = block;
    operands = instruction.operands();
    List<Operand> all = instruction.results();
    int named = opcode == Pseudo.P_PARALLEL_COPY ? operands.size() : 1;
    results =
        all.size() > named && all.getLast().isAt(Register.SCC)
            ? all.subList(0, all.size() - 1)
            : all;
  }

  void run() {
    switch ((Pseudo) opcode) {
      case P_START -> shape(Rule.BLOCK_HEAD, results.size(), 0);
      case P_LOGICAL_START, P_LOGICAL_END -> shape(Rule.LOGICAL_RANGE, 0, 0);
      case P_PHI -> phi(Rule.LOGICAL_PHI, Cfg.LOGICAL);
      case P_LINEAR_PHI -> phi(Rule.LINEAR_PHI, Cfg.LINEAR);
      case P_PARALLEL_COPY -> parallelCopy();
      case P_CREATE_VECTOR -> createVector();
      case P_SPLIT_VECTOR -> splitVector();
      case P_EXTRACT_VECTOR -> extractVector();
      case P_EXTRACT -> bitField(4);
      case P_INSERT -> bitField(3);
      case P_AS_UNIFORM -> {
        if (shape(Rule.AS_UNIFORM, 1, 1)) {
          require(
              results.getFirst().isSgpr()
                  && results.getFirst().dwords() == operands.getFirst().dwords(),
              Rule.AS_UNIFORM,
              "its result must be as many SGPRs");
        }
      }
      case P_START_LINEAR_VGPR -> {
        if (shape(Rule.LINEAR_VGPR, 1, operands.size())) {
          linearVgprs(results);
        }
        if (!operands.isEmpty()) {
          createVector();
        }
      }
      case P_END_LINEAR_VGPR -> linearVgprs(operands);
      case P_SPILL -> spill(0, 2);
      case P_RELOAD -> spill(1, 1);
      case P_LOAD_PRIVATE -> privateAccess(1);
      case P_STORE_PRIVATE -> privateAccess(0);
      case P_CONSTANT_ADDRESS -> constantAddress();
      case P_USE -> shape(Rule.OPERAND_COUNT, 0, operands.size());
    }
  }

  private boolean shape(Rule rule, int resultCount, int operandCount) {
    return require(
        results.size() == resultCount && operands.size() == operandCount,
        rule,
        "it must have %d results and %d operands",
        resultCount,
        operandCount);
  }

  private void phi(Rule rule, Cfg cfg) {
    if (!shape(rule, 1, block.predecessors(cfg).size())) {
      return;
    }
    Operand result = results.getFirst();
    require(
        Cfg.of(result.regClass()) == cfg, rule, "%s does not live along the %s CFG", result, cfg);
    for (Operand input : operands) {
      require(input.bytes() == result.bytes(), rule, "%s has another size than the result", input);
      if (cfg == Cfg.LINEAR && input.isVgpr()) {
        require(
            input.regClass().equals(result.regClass()),
            rule,
            "%s is not of the result's linear class",
            input);
      }
    }
  }

  private void parallelCopy() {
    if (!shape(Rule.PARALLEL_COPY, operands.size(), operands.size())) {
      return;
    }
    for (int i = 0; i < operands.size(); i++) {
      Operand to = results.get(i);
      Operand from = operands.get(i);
      require(to.bytes() == from.bytes(), Rule.PARALLEL_COPY, "%s and %s differ in size", to, from);
      require(to.isVgpr() || !from.isVgpr(), Rule.PARALLEL_COPY, "%s cannot come from a VGPR", to);
      require(
          to.regClass().isLinearVgpr() == from.regClass().isLinearVgpr(),
          Rule.PARALLEL_COPY,
          "only one of %s and %s is a linear VGPR",
          to,
          from);
    }
  }

  private void createVector() {
    if (!shape(Rule.CREATE_VECTOR, 1, operands.size())) {
      return;
    }
    Operand vector = results.getFirst();
    int bytes = 0;
    for (Operand part : operands) {
      require(
          part.bytes() < 4 || bytes % 4 == 0,
          Rule.CREATE_VECTOR,
          "%s would start at byte %d",
          part,
          bytes);
      require(
          vector.isVgpr() || !part.isVgpr(),
          Rule.CREATE_VECTOR,
          "SGPRs cannot be made of %s",
          part);
      bytes += part.bytes();
    }
    require(
        bytes == vector.bytes(),
        Rule.CREATE_VECTOR,
        "the parts have %d bytes, and the vector %d",
        bytes,
        vector.bytes());
  }

  private void splitVector() {
    if (!shape(Rule.SPLIT_VECTOR, results.size(), 1)) {
      return;
    }
    Operand vector = operands.getFirst();
    int bytes = results.stream().mapToInt(Operand::bytes).sum();
    require(
        bytes == vector.bytes(),
        Rule.SPLIT_VECTOR,
        "the parts have %d bytes, and the vector %d",
        bytes,
        vector.bytes());
    results.forEach(part -> partOf(vector, part, Rule.SPLIT_VECTOR));
  }

  private void extractVector() {
    if (!shape(Rule.EXTRACT_VECTOR, 1, 2)) {
      return;
    }
    Operand part = results.getFirst();
    partOf(operands.getFirst(), part, Rule.EXTRACT_VECTOR);
    require(
        isBelow(operands.get(1), operands.getFirst().bytes() / part.bytes()),
        Rule.EXTRACT_VECTOR,
        "the vector has no part %s",
        operands.get(1));
  }

  private void partOf(Operand vector, Operand part, Rule rule) {
    require(!vector.isConstant(), rule, "its source is a constant");
    require(part.isVgpr() || !vector.isVgpr(), rule, "%s cannot come from a VGPR", part);
    require(
        !vector.isSgpr() || !part.regClass().isSubDword() || chip.has(Feature.SDWA_SCALARS),
        rule,
        "on %s, %s cannot come from an SGPR",
        chip,
        part);
  }

  private void bitField(int operandCount) {
    if (!shape(Rule.BIT_FIELD, 1, operandCount)) {
      return;
    }
    Operand result = results.getFirst();
    Operand data = operands.getFirst();
    partOf(data, result, data.isConstant() ? Rule.BIT_FIELD : Rule.BIT_FIELD_FILE);
    require(
        result.isVgpr() || writesScc(),
        Rule.BIT_FIELD_FILE,
        "scalar arithmetic needs an scc result");
    long bits = operands.get(2).isConstant() ? operands.get(2).bits() : 0;
    if (!require(bits == 8 || bits == 16, Rule.BIT_FIELD, "a field has 8 or 16 bits")) {
      return;
    }
    require(
        isBelow(operands.get(1), data.bytes() * 8L / bits),
        Rule.BIT_FIELD,
        "the data has no field %s",
        operands.get(1));
    if (opcode == Pseudo.P_INSERT) {
      require(
          result.bytes() == data.bytes() && bits < data.bytes() * 8L,
          Rule.BIT_FIELD,
          "the result must have the data's size, and the field less");
    } else {
      require(isBelow(operands.get(3), 2), Rule.BIT_FIELD, "the sign flag must be 0 or 1");
    }
  }

  private void linearVgprs(List<Operand> values) {
    values.forEach(
        value ->
            require(
                value.regClass().isLinearVgpr(), Rule.LINEAR_VGPR, "%s is no linear VGPR", value));
  }

  private void spill(int resultCount, int operandCount) {
    if (shape(Rule.SPILL, resultCount, operandCount)) {
      require(
          isBelow(operands.getLast(), Integer.MAX_VALUE),
          Rule.SPILL,
          "%s is no slot",
          operands.getLast());
    }
  }

  private void privateAccess(int resultCount) {
    Rule rule = Rule.PRIVATE_ACCESS;
    if (!shape(rule, resultCount, 3)) {
      return;
    }
    Operand address = operands.getFirst();
    require(address.bytes() == 4 && !address.isConstant(), rule, "%s is no address", address);
    Operand value = resultCount == 0 ? operands.getLast() : results.getFirst();
    long bytes = operands.get(1).isConstant() ? operands.get(1).bits() : 0;
    if (require(PRIVATE_SIZES.contains(bytes), rule, "no access has %s bytes", operands.get(1))) {
      require(
          value.isVgpr() && value.bytes() >= bytes && value.dwords() == Math.ceilDiv(bytes, 4),
          rule,
          "%s is not the VGPRs for %d bytes",
          value,
          bytes);
    }
    require(
        resultCount == 0 || isBelow(operands.getLast(), 2), rule, "the sign flag must be 0 or 1");
  }

  private void constantAddress() {
    if (shape(Rule.CONSTANT_ADDRESS, 1, 0)) {
      require(
          results.getFirst().regClass().equals(RegClass.S2) && writesScc(),
          Rule.CONSTANT_ADDRESS,
          "its results must be an SGPR pair and scc");
    }
    require(instruction.symbol() != null, Rule.CONSTANT_ADDRESS, "it names no table");
  }

  private boolean writesScc() {
    return results.size() < instruction.results().size();
  }

  private static boolean isBelow(Operand operand, long limit) {
    return operand.isConstant() && operand.bits() >= 0 && operand.bits() < limit;
  }
}
