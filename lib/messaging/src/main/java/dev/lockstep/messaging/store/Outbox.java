package dev.lockstep.messaging.store;

import dev.lockstep.messaging.Outgoing;
import dev.lockstep.messaging.Publisher;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Pool;
import io.vertx.mutiny.sqlclient.SqlConnection;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves committed messages to Kafka, in order. They are deleted only once the brokers have them.
 */
final class Outbox {
  private static final int PARCELS_AT_ONCE = 50;

  /** The messages of one transaction. */
  record Parcel(List<Outgoing> messages) {}

  private final Pool pool;
  private final Publisher publisher;
  private final String take;

  Outbox(String service, Pool pool, Publisher publisher) {
    this.pool = pool;
    this.publisher = publisher;
    // A deletion that is lost in a crash only causes a resend, so it need not wait for the disk.
    take =
        """
        set local synchronous_commit = off;
        select pg_advisory_xact_lock(hashtext('lockstep.%1$s.outbox'));
        with taken as (
          delete from %1$s.outbox where id in (select id from %1$s.outbox order by id limit %2$d)
          returning id, messages)
        select messages from taken order by id\
        """
            .formatted(service, PARCELS_AT_ONCE);
  }

  void relay() {
    int parcels;
    do {
      try {
        parcels = pool.withTransaction(this::relaySome).await().indefinitely();
      } catch (RuntimeException e) {
        throw new Problem(
            "cannot move messages from the state database to Kafka", e.getMessage(), true);
      }
    } while (parcels == PARCELS_AT_ONCE);
  }

  private Uni<Integer> relaySome(SqlConnection connection) {
    return connection
        .query(take)
        .execute()
        .chain(results -> {
          var parcels = results.next().next();
          List<Outgoing> messages = new ArrayList<>();
          parcels.forEach(
              row -> messages.addAll(Json.read(row.getString(0), Parcel.class).messages()));
          return Uni.createFrom()
              .completionStage(publisher.send(messages))
              .replaceWith(parcels.size());
        });
  }
}
