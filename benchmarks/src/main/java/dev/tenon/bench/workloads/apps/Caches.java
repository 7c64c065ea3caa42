package dev.tenon.bench.workloads.apps;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.tenon.bench.workloads.Checksum;
import dev.tenon.bench.workloads.Prose;
import dev.tenon.bench.workloads.Workload;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks words up through a Caffeine cache, and sums them up with Guava and streams. */
public final class Caches implements Workload {
  private record Word(String text, int length, int vowels) {
    static Word of(String text) {
      int vowels = (int) text.chars().filter(letter -> "aeiou".indexOf(letter) >= 0).count();
      return new Word(text.toUpperCase(Locale.ROOT), text.length(), vowels);
    }
  }

  private final List<String> lines;

  public Caches() {
    Prose prose = new Prose(new Random(2));
    lines = Stream.generate(() -> prose.words(12)).limit(1500).toList();
  }

  @Override
  public void run(Checksum sum) {
    LoadingCache<String, Word> cache =
        Caffeine.newBuilder().maximumSize(800).executor(Runnable::run).build(Word::of);
    List<Word> words =
        lines.stream().flatMap(Splitter.on(' ')::splitToStream).map(cache::get).toList();
    Map<Word, Integer> counts = new ConcurrentHashMap<>();
    words.forEach(word -> counts.merge(word, 1, Integer::sum));
    counts.entrySet().stream()
        .sorted(
            Map.Entry.<Word, Integer>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey(Comparator.comparing(Word::text))))
        .limit(200)
        .forEach(entry -> sum.add(entry.getKey().text() + "=" + entry.getValue()));
    ImmutableListMultimap<Integer, Word> byLength = Multimaps.index(words, Word::length);
    for (int length : byLength.keySet()) {
      Multiset<Integer> vowels = TreeMultiset.create();
      byLength.get(length).forEach(word -> vowels.add(word.vowels()));
      sum.add(vowels.toString());
    }
    sum.add(
        words.stream()
            .collect(
                Collectors.groupingBy(
                    word -> word.text().charAt(0),
                    TreeMap::new,
                    Collectors.summingInt(Word::length)))
            .toString());
  }
}
