package dev.tenon.target.gcnvalidator;

import java.util.Locale;

/** Every rule. An id is the constant's name in lower case with hyphens, and never changes. */
public enum Rule {
  CFG_ORDER(
      Group.CONTROL_FLOW,
      "A block's index is its position, and each list of edges strictly ascends."),
  CFG_EDGE(Group.CONTROL_FLOW, "Every edge is recorded at both ends."),
  CFG_CRITICAL_EDGE(
      Group.CONTROL_FLOW,
      "Until lowering, neither CFG has a critical edge or an edge to the entry."),
  CFG_BRANCH(
      Group.CONTROL_FLOW,
      "Branches end their block, and with the fall-through they give its linear successors."),
  CFG_END(Group.CONTROL_FLOW, "No path runs off the end of the code."),
  LOGICAL_RANGE(
      Group.CONTROL_FLOW,
      "A logically reachable block has one `p_logical_start` and a later `p_logical_end`, or neither. Other blocks have neither."),
  BLOCK_HEAD(
      Group.CONTROL_FLOW, "Phis come first in their block, and `p_start` first in the kernel."),

  SSA_REDEFINED(Group.SSA, "A temporary has one definition."),
  SSA_UNDEFINED(Group.SSA, "A temporary that is used has a definition."),
  SSA_DOMINANCE(
      Group.SSA,
      "A definition dominates its uses: in the linear CFG for a linear class, else in the logical one. A phi uses an input in its predecessor."),
  SSA_CLASS(Group.SSA, "Each mention of a temporary has its recorded class."),
  LINEAR_VGPR_DEATH(Group.SSA, "A linear VGPR dies only in a top-level block."),
  LIVE_IN(Group.SSA, "A recorded live-in set equals a fresh one."),

  OPCODE_CHIP(Group.OPERANDS, "The chip has the opcode."),
  NOT_LOWERED(Group.OPERANDS, "Lowered code has no pseudo instruction."),
  OPERAND_COUNT(Group.OPERANDS, "Operands and results are as many as the opcode has."),
  OPERAND_SIZE(
      Group.OPERANDS,
      "Each has the size of its slot. Only a pseudo instruction gives a sub-dword class of over 4 bytes."),
  OPERAND_KIND(
      Group.OPERANDS,
      "Results are temporaries or registers. Undefined operands appear only in phis, vector builders and copies, and absent ones only in memory instructions."),
  REGISTER_FILE(
      Group.OPERANDS,
      "A register is in its class's file, and an SGPR is whole. Accumulators appear only where the encoding has them."),
  FIXED_REGISTER(
      Group.OPERANDS,
      "A slot bound to scc, vcc or exec has that register, and nothing else writes a read-only one."),
  LANE_MASK(
      Group.OPERANDS,
      "A mask is an SGPR pair. Once fixed it is vcc, except in VOP3 and as an SDWA comparison's result."),
  SALU_OPERAND(Group.OPERANDS, "Scalar instructions write SGPRs, and read SGPRs or constants."),
  VALU_RESULT(
      Group.OPERANDS,
      "Comparisons and lane reads write SGPRs. Other vector instructions write VGPRs."),
  SCALAR_SOURCE(
      Group.OPERANDS,
      "An SGPR or constant may be any source of VOP3 and VOP3P, the first of a short form, none of DPP, and any of SDWA from gfx900."),
  CONSTANT_BUS(
      Group.OPERANDS,
      "A vector instruction reads at most one distinct SGPR or literal, vcc included."),
  LITERAL_FORM(
      Group.OPERANDS,
      "Only 32-bit encodings have a literal, and a literal's slot holds a constant."),
  LITERAL_VALUE(
      Group.OPERANDS,
      "An instruction has one distinct literal, whose 32 bits give the whole value."),
  LANE_READ(
      Group.OPERANDS,
      "`v_readlane` and `v_readfirstlane` read a VGPR. The lane is an SGPR or a constant."),
  LANE_WRITE(
      Group.OPERANDS,
      "`v_writelane`'s value and lane are scalar, and of two different SGPRs one is m0."),
  DIV_SCALE(Group.OPERANDS, "`v_div_scale`'s first source is its second or its third."),
  TABLE_ADDRESS(
      Group.OPERANDS,
      "In lowered code a symbol is on `s_getpc_b64`, which `s_add_u32` and `s_addc_u32` follow."),

  FORM(
      Group.MODIFIERS,
      "Only VOP1, VOP2 and VOPC take the VOP3, SDWA or DPP form, and not those with a literal's slot, `v_readfirstlane` or `v_swap`."),
  MODIFIER(Group.MODIFIERS, "The encoding has room for each modifier's value on this chip."),
  MODIFIER_TYPE(
      Group.MODIFIERS,
      "neg and abs go on floats, sext on integers, omod on float results, and clamp on float operations and on integer ones that saturate."),
  DPP(Group.MODIFIERS, "DPP works on dwords, with a control that the chip has."),
  SDWA_OPCODE(Group.MODIFIERS, "SDWA works on dwords, and on `v_mac` only on gfx803."),
  SDWA_COMPARE(
      Group.MODIFIERS, "An SDWA comparison may clamp only on gfx803, where it must write vcc."),
  SDWA_SELECTION(
      Group.MODIFIERS, "A selection lies inside its value. A sub-dword result is selected whole."),
  OPSEL_OPCODE(
      Group.MODIFIERS, "opsel needs gfx900, and VOP3P or a native VOP3 opcode that honours it."),
  OPSEL_OPERAND(
      Group.MODIFIERS,
      "opsel is clear for absent sources, and for sub-dword values that have no register yet."),
  PACKED_RESULT(
      Group.MODIFIERS, "A VOP3P result is whole registers, or 2 bytes for the mixed f16 forms."),

  CREATE_VECTOR(
      Group.PSEUDO,
      "The parts add up to the result, those of 4 bytes or more start on a dword, and SGPRs are made of scalars."),
  LINEAR_VGPR(
      Group.PSEUDO,
      "`p_start_linear_vgpr` gives a linear VGPR, and `p_end_linear_vgpr` takes only such."),
  EXTRACT_VECTOR(
      Group.PSEUDO,
      "The source is no constant, and the index is a constant in range. No SGPR comes from a VGPR, nor on gfx803 a sub-dword from an SGPR."),
  SPLIT_VECTOR(
      Group.PSEUDO,
      "The source is no constant, and the parts add up to it. The files are as for `extract-vector`."),
  PARALLEL_COPY(
      Group.PSEUDO,
      "Results and operands pair up in size. No SGPR comes from a VGPR, and linear VGPRs are copied only to and from each other."),
  LOGICAL_PHI(
      Group.PSEUDO,
      "One input for each logical predecessor, all of the result's size, and a VGPR result."),
  LINEAR_PHI(
      Group.PSEUDO,
      "One input for each linear predecessor, all of the result's size, and only linear classes."),
  BIT_FIELD(
      Group.PSEUDO,
      "`p_extract` and `p_insert` name by constants a field of 8 or 16 bits inside the data. An insertion keeps the size, and is narrower."),
  BIT_FIELD_FILE(
      Group.PSEUDO,
      "Their SGPR result needs SGPR data and an scc result. A sub-dword from an SGPR needs gfx900."),
  AS_UNIFORM(Group.PSEUDO, "`p_as_uniform` gives SGPRs of its operand's size."),
  SPILL(Group.PSEUDO, "`p_spill` and `p_reload` move one value, and name a slot by a constant."),
  PRIVATE_ACCESS(
      Group.PSEUDO,
      "`p_load_private` and `p_store_private` have an address of 32 bits, and move 1, 2, 4, 8, 12 or 16 bytes of as many VGPRs."),
  CONSTANT_ADDRESS(
      Group.PSEUDO, "`p_constant_address` names a table, and gives an SGPR pair and scc."),

  SMEM_OPERAND(
      Group.MEMORY,
      "Scalar memory has its base, offset and result in SGPRs, and on gfx803 only one offset."),
  BUFFER_OPERAND(
      Group.MEMORY,
      "A buffer has its descriptor in SGPRs, a scalar offset, and the address that offen and idxen announce."),
  FLAT_OPERAND(
      Group.MEMORY,
      "The address is 64 bits in VGPRs, or for global 32 bits beside an SGPR base. Flat has no base."),
  SCRATCH_ADDRESS(
      Group.MEMORY,
      "Scratch has its address in a VGPR or an SGPR. Only gfx942 takes both or neither."),
  DS_OPERAND(Group.MEMORY, "DS has its address, data and result in VGPRs."),
  VMEM_DATA(Group.MEMORY, "Vector memory has its data and result in VGPRs."),
  SUB_DWORD_LOAD(Group.MEMORY, "Only loads of at most a dword give a sub-dword class."),
  ATOMIC_RESULT(Group.MEMORY, "A vector atomic has a result exactly if it has glc."),
  OFFSET_RANGE(Group.MEMORY, "An immediate offset is within the format's range on this chip."),
  LDS_LIMIT(Group.MEMORY, "On gfx803, lowered code sets m0 on every path to shared memory."),

  REGISTER_MISSING(Group.ALLOCATION, "Every temporary has a register."),
  REGISTER_CHANGED(Group.ALLOCATION, "It is the same at each mention."),
  REGISTER_BOUNDS(
      Group.ALLOCATION, "Registers lie within the declared counts, and those within the chip's."),
  VCC_RESERVED(Group.ALLOCATION, "vcc is used only if the kernel reserves it."),
  OCCUPANCY(Group.ALLOCATION, "The declared registers allow the claimed number of waves."),
  TUPLE_ALIGNMENT(
      Group.ALLOCATION,
      "SGPR pairs start at an even register and longer tuples at a multiple of 4. From gfx90a, VGPR tuples start at an even one."),
  SHIFT_COUNT(
      Group.ALLOCATION,
      "In lowered code for gfx90a, the count of a 64-bit shift is not in the wave's last VGPR."),
  TIED_RESULT(Group.ALLOCATION, "A tied result has its operand's register."),
  LIVE_OVERLAP(
      Group.ALLOCATION,
      "Values that are live into a block share no byte, unless it is a copy of the same one in both."),
  RESULT_OVERLAP(
      Group.ALLOCATION,
      "A result lands on no live byte but one that it copies. Dying operands are free by then, unless they are killed late."),
  OPERAND_PLACEMENT(
      Group.ALLOCATION,
      "An operand starts at the byte that the instruction reads, given its SDWA, opsel or opcode."),
  RESULT_PLACEMENT(Group.ALLOCATION, "A result starts at the byte that the instruction writes."),
  CLOBBERED_BYTES(
      Group.ALLOCATION,
      "No other live value lies in the bytes that the instruction really writes on this chip, wherever in the dword they start."),

  WAIT_COUNT(
      Group.TIMING,
      "On every path, `s_waitcnt` comes between a load and the next use or overwriting of its result."),
  BARRIER_WAIT(Group.TIMING, "Before gfx90a, no access is in flight at `s_barrier`."),
  HAZARD(
      Group.TIMING,
      "On every path, the two instructions of a hazard have their wait states between them."),
  CLAUSE(
      Group.TIMING,
      "Where page faults may be replayed, a run of memory instructions does not overwrite its sources, nor store after a load."),

  INVALID_INSTRUCTION(Group.OBJECT, "The bytes are an instruction of this chip."),
  BRANCH_TARGET(Group.OBJECT, "A branch goes to the start of an instruction of its kernel."),
  DESCRIPTOR(
      Group.OBJECT,
      "The descriptor suits the chip and agrees with the metadata, and the code is aligned to 256 bytes."),

  UNKNOWN_INSTRUCTION(
      Group.WARNINGS,
      "The chip has this instruction, but Tenon does not know it. It is not checked, and is taken to end all waits and hazards."),
  DISTANT_CLAUSE(
      Group.WARNINGS,
      "In a code object, `clause` is broken by two instructions that are more than five apart. LLVM looks no further, so its code may have these."),
  NEEDLESS_VOP3(Group.WARNINGS, "The 32-bit form would do."),
  NEEDLESS_MOVE(Group.WARNINGS, "A register is moved to itself."),
  NEEDLESS_WAIT(Group.WARNINGS, "On no path is there anything to wait for.");

  /** The families of rules, under which the manual lists them. */
  public enum Group {
    CONTROL_FLOW,
    SSA,
    OPERANDS,
    MODIFIERS,
    PSEUDO,
    MEMORY,
    ALLOCATION,
    TIMING,
    OBJECT,
    WARNINGS
  }

  private final Group group;
  private final String summary;

  Rule(Group group, String summary) {
    this.group = group;
    this.summary = summary;
  }

  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Group group() {
    return group;
  }

  /** In Markdown. */
  public String summary() {
    return summary;
  }

  /** Whether code that breaks it is wrong. Otherwise it is only slow, or unchecked. */
  public boolean isError() {
    return group != Group.WARNINGS;
  }
}
