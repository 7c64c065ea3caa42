package dev.tenon.bench.workloads.values;

import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Workload;
import java.util.Optional;
import java.util.Random;

/** Books payments in a functional style: sealed results, optionals and record patterns. */
public final class Ledger implements Workload {
  private static final int ROUNDS = 100;

  private record Money(long cents) {
    Money plus(Money other) {
      return new Money(cents + other.cents);
    }

    Money percent(int rate) {
      return new Money(cents * rate / 100);
    }
  }

  private record Account(Money balance, int refusals) {}

  private sealed interface Booking {}

  private record Accepted(Money amount, Money fee) implements Booking {}

  private record Refused(Money missing) implements Booking {}

  private final int[] payments = new Random(15).ints(5000, -9000, 8000).toArray();

  @Override
  public void run(Checksum sum) {
    for (int round = 0; round < ROUNDS; round++) {
      Account account = settle(new Account(new Money(1000L * round), 0), payments);
      sum.add(account.balance().cents());
      sum.add(account.refusals());
    }
  }

  private static Account settle(Account opening, int[] payments) {
    Account account = opening;
    for (int payment : payments) {
      account =
          switch (book(account, new Money(payment))) {
            case Accepted(Money amount, Money fee) ->
                new Account(account.balance().plus(amount).plus(fee), account.refusals());
            case Refused(Money missing) ->
                new Account(account.balance().plus(missing.percent(1)), account.refusals() + 1);
          };
    }
    return account;
  }

  private static Booking book(Account account, Money amount) {
    Money left = account.balance().plus(amount);
    if (left.cents() < 0) {
      return new Refused(left);
    }
    Money fee =
        Optional.of(amount)
            .filter(each -> each.cents() < -5000)
            .map(each -> each.percent(2))
            .orElse(new Money(0));
    return new Accepted(amount, fee);
  }
}
