package dev.lockstep.system.conformance;

import dev.lockstep.model.Both;
import dev.lockstep.model.Side;
import dev.lockstep.system.support.ExportedFiles;
import dev.lockstep.system.support.Server;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any engine can face any other, on each type's hardest values. */
@Tag("slow")
class PairingTest {
  private static final List<Subject> SUBJECTS =
      List.of(
          new PostgresTest(),
          new MariadbTest(),
          new MysqlTest(),
          new PrestoTest(),
          new TrinoTest(),
          new SparkTest(),
          new HiveTest(),
          new H2Test(),
          new SqliteTest(),
          new DuckdbTest(),
          new Exported(ExportedFiles.PARQUET, Way.BOTH_MAY_STREAM),
          new Exported(ExportedFiles.CSV, Way.BOTH_MAY_STREAM),
          new Exported(ExportedFiles.JSON_LINES, Way.BOTH_MAY_STREAM));

  /** In milliseconds, for Presto. */
  private static final HardValues VALUES =
      new HardValues(ValueConformance.typeCases(false), new Both<>(null, null));

  /** DuckDB writes bytes into text in a way of its own. */
  private record Exported(Server server, Way way) implements Subject {
    @Override
    public boolean has(String type) {
      return server == ExportedFiles.PARQUET || !type.equals("bytea");
    }
  }

  /** Each pair once, with the sides taking turns. Two text files would compare as text. */
  static Stream<Named<Both<Subject>>> pairs() {
    return IntStream.range(0, SUBJECTS.size())
        .boxed()
        .flatMap(i ->
            IntStream.rangeClosed(0, i)
                .mapToObj(j ->
                    Both.of(
                        side -> SUBJECTS.get((side == Side.SOURCE) == ((i + j) % 2 == 0) ? i : j))))
        .filter(pair -> !isText(pair.source()) || !isText(pair.target()))
        .map(pair -> Named.of(pair.source().server() + " and " + pair.target().server(), pair));
  }

  private static boolean isText(Subject subject) {
    return subject instanceof Exported && subject.server() != ExportedFiles.PARQUET;
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void equalValuesAreGreenAndEachChangedCellIsFound(Both<Subject> pair) {
    VALUES.check(pair);
  }
}
