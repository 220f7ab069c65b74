package io.slotguard.install;

import static org.awaitility.Awaitility.await;

import io.slotguard.testing.Command.Result;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A steady stream of numbered {@code kubectl apply} calls in the background. */
final class Applies implements AutoCloseable {
  private final List<Result> results = new CopyOnWriteArrayList<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private final List<CompletableFuture<Void>> workers;
  private volatile boolean stopped;

  Applies(int atOnce, IntFunction<Result> apply) {
    Runnable work =
        () -> {
          while (!stopped) {
            results.add(apply.apply(numbers.getAndIncrement()));
          }
        };
    workers =
        Stream.generate(() -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
            .limit(atOnce)
            .toList();
  }

  List<Result> results() {
    return List.copyOf(results);
  }

  void awaitMore(int count) {
    int wanted = results.size() + count;
    await().atMost(Duration.ofMinutes(1)).until(() -> results.size() >= wanted);
  }

  @Override
  public void close() {
    stopped = true;
    workers.forEach(CompletableFuture::join);
  }
}
