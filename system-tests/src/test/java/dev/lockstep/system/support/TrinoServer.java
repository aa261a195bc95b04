package dev.lockstep.system.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Trino, with its memory, TPC-H and Hive connectors. */
public final class TrinoServer extends PrestoFamilyServer {
  public static final TrinoServer INSTANCE = new TrinoServer(Map.of());

  public TrinoServer(Map<String, String> moreCatalogs) {
    super("Trino", moreCatalogs);
  }

  @Override
  Map<String, String> catalogs(Path folder) throws IOException {
    Map<String, String> catalogs = super.catalogs(folder);
    catalogs.put(
        "hive",
        "connector.name=hive\n"
            + "hive.metastore=file\n"
            + "hive.security=allow-all\n"
            + "hive.timestamp-precision=MICROSECONDS\n"
            + "hive.metastore.catalog.dir="
            + Files.createDirectories(folder.resolve("lake")).toUri());
    return catalogs;
  }

  @Override
  String mainClass() {
    return "io.trino.server.TrinoServer";
  }

  @Override
  List<String> settings() {
    return List.of();
  }

  @Override
  String ownerUrl(String database) {
    return readerUrl(database) + "?user=owner&timezone=UTC";
  }
}
