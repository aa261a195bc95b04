package dev.lockstep.report;

import dev.lockstep.messaging.Outgoing;
import dev.lockstep.messaging.Publisher;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Namespace;
import dev.lockstep.model.message.Batch;
import dev.lockstep.model.message.LineageEvent;
import dev.lockstep.model.message.Routes;
import dev.lockstep.model.message.Topics;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;

/**
 * Batch events from callers that have no Kafka client. They go to the topic, and so are treated as
 * any other.
 */
@Path(Routes.API)
public class BatchResource {
  private final CoordinatorLink link;
  private final Publisher publisher;
  private final List<Namespace> namespaces;

  BatchResource(CoordinatorLink link, Publisher publisher, Config config) {
    this.link = link;
    this.publisher = publisher;
    namespaces = config.namespaces();
  }

  @POST
  @Path("batches")
  public Response batch(HttpServerRequest request, byte[] body) {
    return link.guarded(request, () -> announce(List.of(Batch.parse(body))));
  }

  /** The path is the one that OpenLineage's clients call by default. */
  @POST
  @Path("v1/lineage")
  public Response lineage(HttpServerRequest request, byte[] body) {
    return link.guarded(request, () -> announce(LineageEvent.batches(body, namespaces)));
  }

  private Response announce(List<Batch> batches) {
    try {
      publisher
          .send(
              batches.stream()
                  .map(batch ->
                      Outgoing.of(
                          History.NAME,
                          Topics.BATCHES,
                          batch.table(),
                          UUID.randomUUID().toString(),
                          batch))
                  .toList())
          .join();
    } catch (CompletionException e) {
      throw new Problem("cannot send to Kafka", e.getMessage(), true);
    }
    return Replies.json(Response.Status.ACCEPTED, Json.write(batches));
  }
}
