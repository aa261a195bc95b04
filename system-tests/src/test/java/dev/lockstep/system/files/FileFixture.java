package dev.lockstep.system.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.duckdb.Duckdb;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.Product;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;

/** A folder of files, and a PostgreSQL database to hold them against. */
abstract class FileFixture {
  @TempDir Path folder;
  final Database database = PostgresServer.INSTANCE.database();

  String write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  String write(String name, byte[] bytes) throws IOException {
    return Files.write(path(name), bytes).toString();
  }

  String parquet(String name, String query) throws IOException, SQLException {
    try (Connection duckdb = Duckdb.inMemory();
        Statement statement = duckdb.createStatement()) {
      statement.execute(
          "copy ("
              + query
              + ") to '"
              + path(name).toString().replace("'", "''")
              + "' (format parquet)");
    }
    return path(name).toString();
  }

  /** Against the table t. */
  String summary(String source, String... args) {
    return verdict(source, database.url(), "t", args).summary();
  }

  static Verdict verdict(String source, String target, String table, String... args) {
    return Product.run(
            Stream.concat(
                    Stream.of("diff", "--json", "--source", source, "--target", target, table),
                    Stream.of(args))
                .toArray(String[]::new))
        .verdict();
  }

  private Path path(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
