package dev.lockstep.messaging.store;

import dev.lockstep.messaging.Publisher;
import io.quarkus.arc.properties.IfBuildProperty;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.vertx.core.Vertx;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.hibernate.reactive.mutiny.Mutiny;

/** Opens each service's {@link Store}, and starts and stops it with the application. */
@Singleton
@IfBuildProperty(name = "quarkus.datasource.db-kind", stringValue = "postgresql")
public class Stores {
  private final Mutiny.SessionFactory sessions;
  private final io.vertx.mutiny.sqlclient.Pool pool;
  private final Vertx vertx;
  private final Publisher publisher;
  private final List<Store> opened = new ArrayList<>();
  private boolean started;

  Stores(
      Mutiny.SessionFactory sessions,
      io.vertx.mutiny.sqlclient.Pool pool,
      Vertx vertx,
      Publisher publisher) {
    this.sessions = sessions;
    this.pool = pool;
    this.vertx = vertx;
    this.publisher = publisher;
  }

  public synchronized Store open(String service) {
    var store = new Store(service, sessions, vertx, new Outbox(service, pool, publisher));
    opened.add(store);
    if (started) {
      store.start();
    }
    return store;
  }

  synchronized void start(@Observes StartupEvent event) {
    started = true;
    opened.forEach(Store::start);
  }

  synchronized void stop(@Observes ShutdownEvent event) {
    opened.forEach(Store::close);
  }
}
