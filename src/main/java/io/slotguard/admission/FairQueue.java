package io.slotguard.admission;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A queue that serves its keys in turn and bounds each one's share, so that one flood starves
 * nobody else.
 */
final class FairQueue<T> {
  private final int mostPerKey;
  private final int most;
  private final Map<String, Deque<T>> waiting = new LinkedHashMap<>();
  private int size;

  FairQueue(int mostPerKey, int most) {
    this.mostPerKey = mostPerKey;
    this.most = most;
  }

  /** Returns false when there is no room. */
  synchronized boolean offer(String key, T item) {
    Deque<T> ofKey = waiting.get(key);
    if (size >= most || (ofKey != null && ofKey.size() >= mostPerKey)) {
      return false;
    }
    waiting.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(item);
    size++;
    notifyAll();
    return true;
  }

  /** Waits for one item, then takes up to {@code count}. */
  synchronized List<T> take(int count) throws InterruptedException {
    while (size == 0) {
      wait();
    }
    return drain(count);
  }

  synchronized List<T> drain(int count) {
    List<T> items = new ArrayList<>();
    while (size > 0 && items.size() < count) {
      String key = waiting.keySet().iterator().next();
      Deque<T> ofKey = requireNonNull(waiting.remove(key));
      items.add(ofKey.remove());
      size--;
      if (!ofKey.isEmpty()) {
        waiting.put(key, ofKey);
      }
    }
    return items;
  }
}
