package dev.lockstep.system.support;

import dev.lockstep.model.plan.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** HiveServer2 from Maven Central, on Tez in its local mode. */
public class HiveServer extends ThriftServer {
  public static final HiveServer INSTANCE = new HiveServer();

  private static final String SETTINGS =
      """
      hive.server2.webui.port=0
      datanucleus.schema.autoCreateAll=true
      hive.metastore.schema.verification=false
      hive.notification.event.poll.interval=0
      hive.scheduled.queries.executor.enabled=false
      hive.materializedview.rewriting=false
      hive.server2.materializedviews.registry.impl=DUMMY
      hive.stats.autogather=false
      hive.stats.column.autogather=false
      hive.default.fileformat=ORC
      hive.execution.engine=tez
      hive.server2.tez.initialize.default.sessions=true
      hive.server2.tez.default.queues=default
      hive.server2.tez.sessions.per.default.queue=1
      hive.server2.logging.operation.enabled=false
      tez.dag.recovery.enabled=false
      tez.runtime.io.sort.mb=32
      hive.tez.container.size=512
      tez.local.mode=true
      tez.local.mode.without.network=true
      tez.ignore.lib.uris=true
      tez.runtime.optimize.local.fetch=true
      """;

  public HiveServer() {
    super("Hive");
  }

  @Override
  Optional<String> obstacle() {
    return notInstalled("hive").or(() -> notInstalled("jdk8"));
  }

  @Override
  Child launch(Path folder, Map<String, String> settings) throws IOException {
    SETTINGS
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> settings.putIfAbsent(pair[0], pair[1]));
    settings.put("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    Stream.of("hive.metastore.warehouse.dir", "hive.user.install.directory", "tez.staging-dir")
        .forEach(key -> settings.put(key, folder.resolve(key).toString()));
    writeSite(folder.resolve("conf/hive-site.xml"), settings);
    List<String> command =
        new ArrayList<>(List.of(installed("jdk8").resolve("bin/java").toString()));
    command.addAll(javaOptions());
    command.addAll(
        List.of(
            "-Xmx3G",
            "-XX:ReservedCodeCacheSize=400m",
            COMPILER,
            "-Dfile.encoding=UTF-8",
            ZONE,
            "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
            "-cp",
            folder.resolve("conf") + ":" + installed("hive") + "/lib/*",
            "org.apache.hive.service.server.HiveServer2"));
    return new Child(command, Map.of(), folder);
  }

  List<String> javaOptions() {
    return List.of();
  }

  /** ORC cannot hold a zoned time. */
  @Override
  String tableOptions(List<String> types) {
    return types.contains("timestamptz(6)") ? " stored as sequencefile" : "";
  }

  @Override
  public String type(String type) {
    return switch (Column.baseType(type)) {
      case "timestamp" -> "timestamp";
      case "timestamptz" -> "timestamp with local time zone";
      default -> super.type(type);
    };
  }
}
