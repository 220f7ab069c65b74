package io.slotguard.demand.config;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Remembers the results of a pure function, and forgets them all when their keys weigh too much.
 * Each use saves a third or more of a review's time. A cache that outlives many young collections
 * brings full ones, so each is small.
 */
public final class BoundedCache<K, V> {
  private final Map<K, V> results = new ConcurrentHashMap<>();
  private final AtomicLong weight = new AtomicLong();
  private final long mostWeight;

  public BoundedCache(long mostWeight) {
    this.mostWeight = mostWeight;
  }

  public V get(K key, long keyWeight, Function<K, V> compute) {
    V result = results.get(key);
    if (result == null) {
      result = compute.apply(key);
      if (weight.addAndGet(keyWeight) > mostWeight) {
        results.clear();
        weight.set(keyWeight);
      }
      results.put(key, result);
    }
    return result;
  }
}
