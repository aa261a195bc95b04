package dev.lockstep.platforms.scan;

import dev.lockstep.model.Problem;
import dev.lockstep.model.Threads;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.engine.Splitter;
import dev.lockstep.platforms.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reads a whole table, with helpers on spare connections if it is large. A helper leaves after its
 * part when other work waits for a connection, and comes back when one is free.
 */
final class SplitScan {
  /** Each connection keeps a core busy here, and the other side may want as many. */
  private static final int MAX_HELPERS = Runtime.getRuntime().availableProcessors() / 2 - 1;

  private static final Executor THREADS = Executors.newCachedThreadPool(Threads.named("scan"));

  private final RowSource source;
  private final Splitter.Parts parts;
  private final AtomicInteger next = new AtomicInteger();
  private volatile boolean refused;

  private SplitScan(RowSource source, Splitter.Parts parts) {
    this.source = source;
    this.parts = parts;
  }

  /** Asks for one reader for each connection. A reader serves one thread at a time. */
  static void read(RowSource source, Supplier<Consumer<Row>> readers) {
    // An index that serves a filter would be read again for each part.
    Optional<Splitter> splitter =
        source
            .engine()
            .splitter()
            .filter(_ ->
                Math.min(MAX_HELPERS, source.sessions().spare()) > 0 && source.readsItsTable());
    TableName table = TableName.parse(source.scan().table().reference());
    source.run(session -> {
      Optional<Splitter.Parts> parts =
          splitter.isPresent() ? splitter.get().split(session, table) : Optional.empty();
      if (parts.isPresent()) {
        new SplitScan(source, parts.get()).lead(session, readers);
      } else {
        source.read(session, List.of(), readers.get());
      }
    });
  }

  private void lead(Session session, Supplier<Consumer<Row>> readers) throws SQLException {
    Consumer<Row> reader = readers.get();
    List<Helper> helpers =
        Stream.generate(() -> new Helper(readers.get()))
            .limit(Math.min(Math.min(MAX_HELPERS, source.sessions().spare()), parts.count() - 1))
            .toList();
    try {
      do {
        helpers.forEach(Helper::call);
      } while (readPart(session, reader));
    } finally {
      next.set(parts.count());
      helpers.forEach(helper -> helper.work.exceptionally(failure -> null).join());
    }
    helpers.forEach(Helper::finish);
  }

  /** False when none is left. */
  private boolean readPart(Session session, Consumer<Row> reader) throws SQLException {
    int part = next.getAndIncrement();
    if (part < parts.count()) {
      source.read(session, List.of(parts.condition(part)), reader);
    }
    return part < parts.count();
  }

  private final class Helper {
    private final Consumer<Row> reader;
    private CompletableFuture<?> work = CompletableFuture.completedFuture(true);
    private boolean joined;

    Helper(Consumer<Row> reader) {
      this.reader = reader;
    }

    /** Sets it to work, unless it is at work. */
    void call() {
      if (work.isDone()) {
        finish();
        if (!refused) {
          work = CompletableFuture.runAsync(this::help, THREADS);
        }
      }
    }

    void finish() {
      try {
        work.join();
      } catch (CompletionException e) {
        throw Problem.of(e);
      }
    }

    private void help() {
      joined = false;
      try {
        source.runIfSpare(session -> {
          parts.join(session);
          joined = true;
          for (boolean more = true; more && !source.sessions().othersWait(); ) {
            more = readPart(session, reader);
          }
        });
      } catch (Problem e) {
        if (joined) {
          throw e;
        }
        // As when the login may have one connection only. No part is lost, and the leader goes on.
        refused = true;
      }
    }
  }
}
