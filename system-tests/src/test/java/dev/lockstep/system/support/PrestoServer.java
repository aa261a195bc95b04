package dev.lockstep.system.support;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Presto, with its memory and TPC-H connectors. */
public final class PrestoServer extends PrestoFamilyServer {
  public static final PrestoServer INSTANCE = new PrestoServer(Map.of());

  public PrestoServer(Map<String, String> moreCatalogs) {
    super("Presto", moreCatalogs);
  }

  /** The URL of Presto's own generated tables. */
  public String tpchUrl() {
    return database().url().replaceFirst("/memory/\\w+", "/tpch/tiny");
  }

  @Override
  Optional<String> obstacle() {
    return super.obstacle()
        .or(() ->
            Optional.of(
                    "it listens on every interface, and no network namespace could be made for"
                        + " it")
                .filter(_ -> !Boolean.getBoolean("lockstep.isolated")));
  }

  @Override
  String mainClass() {
    return "com.facebook.presto.server.PrestoServer";
  }

  @Override
  List<String> settings() {
    return List.of("discovery-server.enabled=true");
  }

  @Override
  String ownerUrl(String database) {
    return readerUrl(database) + "?user=owner&timeZoneId=UTC";
  }

  @Override
  public String type(String type) {
    return super.type(type.replaceFirst("^(time\\w*)\\(\\d\\)", "$1"));
  }
}
