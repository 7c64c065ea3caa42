package dev.tenon.target.gcn.allocate;

/** The registers of a bank that values may have: from the index {@code first} up to {@code end}. */
record Range(Bank bank, int first, int end) {
  int firstAddress() {
    return bank.address(first);
  }

  int endAddress() {
    return bank.address(end);
  }

  boolean contains(int address, int bytes) {
    return address >= firstAddress() && address + bytes <= endAddress();
  }
}
