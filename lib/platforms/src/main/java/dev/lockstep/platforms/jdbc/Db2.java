package dev.lockstep.platforms.jdbc;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Known;
import java.util.List;

/**
 * Db2, whose driver passes times through the JVM's zone and calendar. So the server prints them.
 */
final class Db2 extends Vendor {
  Db2(Syntax syntax) {
    super(syntax);
  }

  @Override
  public String select(Column column) {
    String name = super.select(column);
    return switch (column.family()) {
      case DATE -> "char(" + name + ", iso)";
      case TIME -> "char(" + name + ", jis)";
      case TIMESTAMP -> "varchar_format(" + name + ", 'YYYY-MM-DD HH24:MI:SS.FF12')";
      default -> name;
    };
  }

  @Override
  ValueReader reader(Column column) {
    return switch (column.family()) {
      case DATE, TIME -> ValueReaders.TEXT;
      case TIMESTAMP -> ValueReaders.PRINTED_TIMESTAMP;
      default -> super.reader(column);
    };
  }

  /** A TIME holds whole seconds. */
  @Override
  List<Known> known() {
    return super.known().stream()
        .map(it -> it.column().family() == Family.TIME ? it.only("23:59:59") : it)
        .toList();
  }
}
