package dev.lockstep.compare.onboard;

import dev.lockstep.model.plan.Column;
import java.util.regex.Pattern;

/** Columns whose names say that the load fills them, so that they differ between platforms. */
final class LoadColumns {
  private static final String TOOL = "(etl|elt|dw|dwh|edw|fivetran|airbyte|sdc|dbt)";
  private static final String ACT =
      "(load|loaded|ingest|ingested|ingestion|extract|extracted|sync|synced|insert|inserted|import|imported)";
  private static final Pattern NAME =
      Pattern.compile(
          TOOL
              + "_.+|(sys_|row_|rec_|last_)?"
              + ACT
              + "_?(at|on|ts|tm|time|timestamp|dt|dts|dttm|date|datetime)"
              + "|(load|job)_(run_|batch_)?id");

  private LoadColumns() {}

  static boolean isOne(Column column) {
    return NAME.matcher(Spelling.snake(column.name())).matches();
  }
}
