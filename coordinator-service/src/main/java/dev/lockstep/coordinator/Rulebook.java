package dev.lockstep.coordinator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Words;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.message.Revision;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * Which checks are in force. They are stored, so that all coordinators have the same and a restart
 * keeps those that were applied. What has changed in the config file since the last start is
 * applied to them.
 */
final class Rulebook {
  private static final Logger LOG = Logger.getLogger(Rulebook.class);
  private static final String TEXT = "checks";
  private static final String VERSION = "checks.version";
  private static final String FILE = "checks.file";

  private final MeterRegistry meters;
  private final Checks ofFile;
  private volatile Checks latest;
  private volatile boolean fileSeen;

  Rulebook(CheckSet file, MeterRegistry meters) {
    this.meters = meters;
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
      takeInFile(tx, rows);
      tx.afterCommit(() -> fileSeen = true);
    }
    return stored(rows);
  }

  /** What would end if these were put in force. */
  Endings endings(Tx tx, Checks next) {
    return new Endings(new Turn(tx, stored(tx.rows(SettingRow.class)), meters), next);
  }

  void replace(Tx tx, Endings endings) {
    endings.carryOut();
    write(tx.rows(SettingRow.class), endings.next);
    latest = endings.next;
  }

  private void takeInFile(Tx tx, Rows<SettingRow> rows) {
    Optional<String> before = read(rows, FILE);
    rows.put(new SettingRow(FILE, ofFile.yaml));
    if (before.isEmpty()) {
      write(rows, ofFile);
      return;
    }
    if (!before.get().equals(ofFile.yaml)) {
      replace(tx, endings(tx, merged(stored(rows), parse(before.get()))));
    }
    List<String> apart =
        stored(rows).set.changesFrom(ofFile.set).stream().map(Revision.Change::name).toList();
    if (!apart.isEmpty()) {
      LOG.warnf("in force as applied, and not as in the config file: %s", Words.list(apart));
    }
  }

  private Checks merged(Checks inForce, CheckSet fileBefore) {
    try {
      return new Checks(inForce.set.withChanges(fileBefore, ofFile.set));
    } catch (Problem e) {
      LOG.errorf(
          "the config file's changes do not fit the checks that were applied, and are left out: %s",
          e.getMessage());
      return inForce;
    }
  }

  private Checks stored(Rows<SettingRow> rows) {
    if (!read(rows, VERSION).orElseThrow().equals(latest.version)) {
      latest = new Checks(parse(read(rows, TEXT).orElseThrow()));
    }
    return latest;
  }

  private static CheckSet parse(String yaml) {
    return CheckSet.parse(yaml.getBytes(UTF_8));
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
