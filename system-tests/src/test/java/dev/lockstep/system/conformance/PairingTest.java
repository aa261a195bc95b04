package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.PostgresServer;
import dev.lockstep.system.support.PrestoServer;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any engine can face any other. */
@Tag("slow")
class PairingTest {
  static Stream<Both<Server>> pairs() {
    List<Server> servers =
        List.of(
            PostgresServer.INSTANCE, MysqlServer.MARIADB, MysqlServer.MYSQL, PrestoServer.INSTANCE);
    return servers.stream()
        .flatMap(source -> servers.stream().map(target -> new Both<>(source, target)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void findsTheOneChangedCell(Both<Server> pair) {
    String columns =
        "id bigint, name varchar(9), amount decimal(9,2), rate float8, day date, at timestamp(6),"
            + " flag boolean, data bytea";
    String rows = "1,数据,1.50,0.1,2027-01-03,2027-01-03 10:00:00.5,true,00ff;2,~,~,~,~,~,~,~;3,x,";
    Verdict verdict =
        Product.verdict(
            pair.source().database().table("t", columns, rows + "7,~,~,~,~,~"),
            pair.target().database().table("t", columns, rows + "-7,~,~,~,~,~"),
            "t",
            "--key",
            "id");
    assertThat(verdict.differences())
        .containsExactly(
            new Verdict.Difference(
                Verdict.Difference.Type.CHANGED,
                Map.of("id", "3"),
                Map.of("amount", new Verdict.Change("7", "-7"))));
  }
}
