package dev.lockstep.system.conformance;

import dev.lockstep.system.support.MysqlServer;
import dev.lockstep.system.support.Server;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class MysqlTest extends MysqlConformance {
  @Override
  public Server server() {
    return MysqlServer.MYSQL;
  }
}
