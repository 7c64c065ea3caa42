package dev.tenon.target.gcnemulator.wave;

/**
 * One decoded instruction, ready to be run by any wave of one launch. The pc is already past it.
 */
@FunctionalInterface
interface Step {
  void run(Wave wave);
}
