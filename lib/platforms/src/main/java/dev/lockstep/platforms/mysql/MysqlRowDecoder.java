package dev.lockstep.platforms.mysql;

import dev.lockstep.platforms.row.CellWriter;
import dev.lockstep.platforms.row.Row;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.sql.ResultSet;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.result.Result;

/**
 * Reads a row as the server sent it, in the text protocol. The driver's getters would turn a zero
 * date into NULL and a tinyint(1) into a boolean, move times between zones, and make an object of
 * each cell.
 */
final class MysqlRowDecoder {
  private static final MethodHandle PACKET = packetGetter();
  private static final int NULL = 251;

  private MysqlRowDecoder() {}

  static void decode(ResultSet result, int columns, Row row) {
    byte[] packet = packet((Result) result);
    int at = 0;
    for (int i = 0; i < columns; i++) {
      CellWriter cell = row.cell(i);
      int length = packet[at++] & 0xFF;
      if (length == NULL) {
        cell.absent();
        continue;
      }
      if (length > NULL) {
        int lengthBytes = length == 252 ? 2 : length == 253 ? 3 : 8;
        length = 0;
        for (int b = lengthBytes - 1; b >= 0; b--) {
          length = length << 8 | (packet[at + b] & 0xFF);
        }
        at += lengthBytes;
      }
      cell.text(packet, at, length);
      at += length;
    }
  }

  private static byte[] packet(Result result) {
    try {
      return ((ReadableByteBuf) PACKET.invokeExact(result)).buf();
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle packetGetter() {
    try {
      return MethodHandles.privateLookupIn(Result.class, MethodHandles.lookup())
          .findGetter(Result.class, "rowBuf", ReadableByteBuf.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this MariaDB driver is not the one that Lockstep was built with", e);
    }
  }
}
