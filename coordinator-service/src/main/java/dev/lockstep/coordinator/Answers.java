package dev.lockstep.coordinator;

import dev.lockstep.messaging.http.Gate;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.message.Refused;
import dev.lockstep.model.message.Routes;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.function.Supplier;

/** How the coordinator answers report-service. */
@Singleton
class Answers {
  private final Gate gate;

  Answers(Gate gate) {
    this.gate = gate;
  }

  Response json(HttpServerRequest request, Supplier<?> document) {
    return text(request, Routes.JSON, () -> Json.write(document.get()));
  }

  Response text(HttpServerRequest request, String type, Supplier<String> text) {
    try {
      return gate.refusal(request)
          .map(why -> refuse(403, why))
          .orElseGet(() -> Response.ok(text.get(), type).build());
    } catch (Problem e) {
      return refuse(e.passing() ? 503 : 400, e.getMessage());
    }
  }

  private static Response refuse(int status, String why) {
    return Response.status(status).type(Routes.JSON).entity(Json.write(new Refused(why))).build();
  }
}
