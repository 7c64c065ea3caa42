package dev.tenon.codegen.flow;

import java.util.Arrays;

/** A growable list of {@code int}, which also serves as a stack. */
public final class IntList {
  private int[] elements = new int[8];
  private int size;

  /** Appends an element. */
  public void add(int element) {
    int index = size;
    if (index == elements.length) {
      grow();
    }
    size = index + 1;
    elements[index] = element;
  }

  /** Puts an element at an index up to the size, and moves those from there on up. */
  public void insert(int index, int element) {
    add(element);
    System.arraycopy(elements, index, elements, index + 1, size - 1 - index);
    elements[index] = element;
  }

  /** In a sorted list, returns how many elements are less than the given one. */
  public int countBelow(int element) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (elements[middle] < element) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Apart from {@link #add}, which is then small enough for C1 to inline. */
  private void grow() {
    elements = Arrays.copyOf(elements, 2 * size);
  }

  /** Returns the element at an index below the size. */
  public int get(int index) {
    return elements[index];
  }

  /** Replaces the element at an index below the size. */
  public void set(int index, int element) {
    elements[index] = element;
  }

  /** Removes and returns the last element. */
  public int pop() {
    return elements[--size];
  }

  /** Returns the number of elements. */
  public int size() {
    return size;
  }

  /** Returns whether there are no elements. */
  public boolean isEmpty() {
    return size == 0;
  }

  /** Keeps only the first {@code count} elements. */
  public void truncate(int count) {
    size = count;
  }

  /** Returns a copy of the elements. */
  public int[] toArray() {
    return Arrays.copyOf(elements, size);
  }

  /** Returns a new array that holds {@code element} at every index. */
  public static int[] filled(int length, int element) {
    int[] array = new int[length];
    Arrays.fill(array, element);
    return array;
  }
}
