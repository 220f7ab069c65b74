package io.slotguard.kube;

import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An informer's store that passes each object on as it arrives and keeps only its key. With event
 * handlers, a whole first list could queue up in memory.
 */
final class KeysOnlyStore implements ItemStore<RawObject> {
  private final Sink sink;
  private final Set<String> keys = ConcurrentHashMap.newKeySet();
  private volatile long lastChange = System.nanoTime();

  KeysOnlyStore(Sink sink) {
    this.sink = sink;
  }

  /** When it was last given something, by {@link System#nanoTime}. */
  long lastChange() {
    return lastChange;
  }

  @Override
  public String getKey(RawObject object) {
    return object.namespace() + "/" + object.getMetadata().getName();
  }

  @Override
  public @Nullable RawObject put(String key, RawObject object) {
    sink.put(object);
    keys.add(key);
    lastChange = System.nanoTime();
    return null;
  }

  @Override
  public @Nullable RawObject remove(String key) {
    if (keys.remove(key)) {
      sink.remove(key.substring(0, key.indexOf('/')), key.substring(key.indexOf('/') + 1));
    }
    return null;
  }

  @Override
  public Stream<String> keySet() {
    return keys.stream();
  }

  /** The informer asks for all of these after each list, to find those that are gone. */
  @Override
  public Stream<RawObject> values() {
    return keys.stream().map(KeysOnlyStore::stub);
  }

  @Override
  public int size() {
    return keys.size();
  }

  @Override
  public @Nullable RawObject get(String key) {
    return keys.contains(key) ? stub(key) : null;
  }

  @Override
  public boolean isFullState() {
    return false;
  }

  private static RawObject stub(String key) {
    return RawObject.named(key.substring(0, key.indexOf('/')), key.substring(key.indexOf('/') + 1));
  }
}
