package dev.tenon.code;

import java.util.Map;

/**
 * What a machine's ELF supplement says, as far as a relocatable object needs it.
 *
 * @param machine {@code e_machine}
 * @param flags {@code e_flags}
 * @param relocationNames the name that assemblers have for each type of relocation that is used
 * @param pointerRelocation the type that stores a symbol's address in eight bytes
 * @param distanceRelocation the type that stores the distance from itself to a symbol in four bytes
 * @param stackPointer its number in DWARF
 * @param returnAddress the number in DWARF of the register or column for the return address
 * @param pushedBytes how far a call moves the stack pointer: eight if it pushes the return address,
 *     and zero if it leaves that in a register
 * @param codeAlignment the power of two at a multiple of which each function must start
 */
public record ObjectFormat(
    int machine,
    int flags,
    Map<Integer, String> relocationNames,
    int pointerRelocation,
    int distanceRelocation,
    int stackPointer,
    int returnAddress,
    int pushedBytes,
    int codeAlignment) {}
