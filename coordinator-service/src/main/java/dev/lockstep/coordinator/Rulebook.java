package dev.lockstep.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.config.CheckSet;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * Which checks are in force. They are stored, so that all coordinators have the same and a restart
 * keeps those that were applied. The config file's take their place whenever it has changed.
 */
final class Rulebook {
  private static final Logger LOG = Logger.getLogger(Rulebook.class);
  private static final String TEXT = "checks";
  private static final String VERSION = "checks.version";
  private static final String FILE_VERSION = "checks.file";

  private final Checks ofFile;
  private volatile Checks latest;
  private volatile boolean fileSeen;

  Rulebook(CheckSet file) {
    ofFile = new Checks(file);
    latest = ofFile;
  }

  /** As the last transaction saw them. */
  Checks latest() {
    return latest;
  }

  Checks inForce(Tx tx) {
    Rows<SettingRow> rows = tx.rows(SettingRow.class);
    if (!fileSeen) {
      if (!read(rows, FILE_VERSION).equals(Optional.of(ofFile.version))) {
        rows.put(new SettingRow(FILE_VERSION, ofFile.version));
        write(rows, ofFile);
      } else if (!read(rows, VERSION).equals(Optional.of(ofFile.version))) {
        LOG.warn("the checks that were applied stay in force, as the config file's are unchanged");
      }
      tx.afterCommit(() -> fileSeen = true);
    }
    if (!read(rows, VERSION).orElseThrow().equals(latest.version)) {
      latest = new Checks(CheckSet.parse(read(rows, TEXT).orElseThrow().getBytes(UTF_8)));
    }
    return latest;
  }

  /** For the transactions after this one. */
  void replace(Tx tx, Checks checks) {
    write(tx.rows(SettingRow.class), checks);
    tx.afterCommit(() -> latest = checks);
  }

  private static void write(Rows<SettingRow> rows, Checks checks) {
    rows.preload(List.of(TEXT, VERSION));
    rows.put(new SettingRow(TEXT, checks.yaml));
    rows.put(new SettingRow(VERSION, checks.version));
  }

  private static Optional<String> read(Rows<SettingRow> rows, String id) {
    return rows.find(id).map(row -> row.value);
  }
}
