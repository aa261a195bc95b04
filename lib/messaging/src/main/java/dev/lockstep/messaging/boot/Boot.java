package dev.lockstep.messaging.boot;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Problem;
import dev.lockstep.model.config.Config;
import dev.lockstep.model.config.Login;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Prepares a process for its services, before Quarkus starts: what goes wrong here is one clear
 * line.
 */
public class Boot {
  private static volatile @Nullable Config loaded;

  /** Kafka reads its own settings in the default locale, and fails in a Turkish one. */
  public static void ignoreLocale() {
    Locale.setDefault(Locale.ROOT);
  }

  /** Points the services at Kafka, makes the topics, and sets where HTTP listens. */
  public static void prepare(
      Config config, String kafka, Set<String> platforms, int partitions, InetSocketAddress http) {
    // A fault in these would otherwise show at the first call that needs them.
    config.apiToken();
    config.coordinator();
    config.namespaces();
    TopicMaker.make(kafka, platforms, partitions);
    loaded = config;
    set("kafka.bootstrap.servers", kafka);
    set("quarkus.http.host", http.getHostString());
    set("quarkus.http.port", Integer.toString(http.getPort()));
  }

  /** Points the services at their database, after making sure that it lets them in. */
  public static void useState(Login state) {
    try (Connection _ = DriverManager.getConnection(state.url(), state.properties())) {
      set("lockstep.state.url", state.url());
      set("quarkus.datasource.reactive.url", state.url().substring("jdbc:".length()));
      if (state.user() != null) {
        set("quarkus.datasource.username", state.user());
      }
      if (state.password() != null) {
        set("quarkus.datasource.password", state.password());
      }
    } catch (SQLException e) {
      throw new Problem(
          "cannot connect to the state database " + state.address(),
          state.scrub(String.valueOf(e.getMessage())));
    }
  }

  /** Throws a {@link Problem} unless a server could listen there. */
  public static InetSocketAddress freeAddress(String host, int port, String option) {
    if (port < 1 || port > 65_535) {
      throw new Problem(option + " must be from 1 to 65535, not " + port);
    }
    var address = new InetSocketAddress(host, port);
    try (var probe = new ServerSocket()) {
      probe.bind(address);
      return address;
    } catch (IOException e) {
      throw new Problem(
          "cannot listen on " + host + ":" + port + " (choose another with " + option + ")",
          e.getMessage());
    }
  }

  @Produces
  @Singleton
  static Config config() {
    return requireNonNull(loaded, "Boot.prepare has not run");
  }

  /** Quarkus would expand a dollar sign in a password. */
  private static void set(String property, String value) {
    System.setProperty(property, value.replace("$", "$$"));
  }
}
