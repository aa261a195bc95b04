package dev.lockstep.system.support;

import dev.lockstep.model.plan.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Spark's Thrift Server from conda-forge, on one machine. */
public final class SparkServer extends ThriftServer {
  public static final SparkServer INSTANCE = new SparkServer();

  public SparkServer() {
    super("Spark");
  }

  @Override
  Optional<String> obstacle() {
    return notInstalled("spark").or(() -> notInstalled("jdk21"));
  }

  @Override
  Child launch(Path folder, Map<String, String> settings) throws IOException {
    Path home;
    try (Stream<Path> found =
        Files.find(
            installed("spark").resolve("lib"),
            3,
            (path, _) -> path.endsWith("site-packages/pyspark"))) {
      home = found.findFirst().orElseThrow();
    }
    writeSite(folder.resolve("conf/hive-site.xml"), settings);
    Files.writeString(folder.resolve("conf/log4j2.properties"), "rootLogger.level = error\n");
    Files.write(
        folder.resolve("conf/spark-defaults.conf"),
        List.of(
            "spark.master local[2]",
            "spark.driver.memory 3g",
            "spark.driver.extraJavaOptions -Dfile.encoding=UTF-8 -XX:ReservedCodeCacheSize=400m "
                + COMPILER
                + " "
                + ZONE,
            "spark.ui.enabled false",
            "spark.driver.host 127.0.0.1",
            "spark.driver.bindAddress 127.0.0.1",
            "spark.local.dir " + folder,
            "spark.sql.shuffle.partitions 2",
            "spark.sql.warehouse.dir " + folder.resolve("warehouse")));
    return new Child(
        List.of(
            home.resolve("bin/spark-submit").toString(),
            "--class",
            "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
            "spark-internal"),
        Map.of(
            "JAVA_HOME",
            installed("jdk21").resolve("lib/jvm").toString(),
            "SPARK_HOME",
            home.toString(),
            "SPARK_CONF_DIR",
            folder.resolve("conf").toString(),
            "SPARK_LOCAL_IP",
            "127.0.0.1"),
        folder);
  }

  @Override
  public String type(String type) {
    return switch (Column.baseType(type)) {
      case "timestamp" -> "timestamp_ntz";
      case "timestamptz" -> "timestamp";
      default -> super.type(type);
    };
  }
}
