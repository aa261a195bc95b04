package dev.lockstep.compare.onboard;

import dev.lockstep.model.Threads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Does like work on several threads. The first failure, in the items' order, ends it. */
record Workers(int threads) {

  <T, R> List<R> map(List<T> items, Function<T, R> work) {
    ExecutorService pool = Executors.newFixedThreadPool(threads, Threads.named("init"));
    try {
      return items.stream()
          .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), pool))
          .toList()
          .stream()
          .map(CompletableFuture::join)
          .toList();
    } finally {
      pool.shutdownNow();
    }
  }
}
