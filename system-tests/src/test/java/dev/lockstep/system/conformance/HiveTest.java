package dev.lockstep.system.conformance;

import dev.lockstep.model.plan.Method;
import dev.lockstep.system.support.Alongside;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.HiveServer;
import dev.lockstep.system.support.Server;
import java.util.Map;
import org.junit.jupiter.api.Tag;

@Tag("slow")
@Alongside
class HiveTest extends ThriftConformance {
  @Override
  public Server server() {
    return HiveServer.INSTANCE;
  }

  @Override
  public Map<Way, Method> methods() {
    return Map.of(way(), Method.MD5);
  }

  @Override
  public Database partitioned(String format, String values) {
    return subject()
        .execute(
            "create table t (id int, name string, amount decimal(9,2), `at` timestamp) partitioned"
                + " by (day date) stored as "
                + format,
            "insert into t values " + values);
  }
}
