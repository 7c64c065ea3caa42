package dev.tenon.report;

/**
 * What a run may cost.
 *
 * @param diskBytes past these, compilations are only listed
 * @param remarkBytes past these, the file of remarks ends
 * @param entries past so many compilations, they are not even listed
 * @param irCharacters of the different lines of one compilation's IR, which are held in memory
 *     until it ends. Later phases are left out. Its machine IR may have as many again.
 */
record Limits(long diskBytes, long remarkBytes, int entries, int irCharacters) {
  static final Limits USUAL = new Limits(256L << 20, 64L << 20, 100_000, 4 << 20);
}
