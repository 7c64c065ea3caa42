package dev.tenon.phase.values;

/** How an object exists at some point of the code, from best to worst. */
enum Form {
  /** Not allocated: its entries are values. */
  VIRTUAL,
  /**
   * Virtual on some of the paths that lead here. A flag tells at run time whether the entries count
   * or a reference, which may be any reference, null too.
   */
  EITHER,
  /** Allocated. */
  REAL
}
