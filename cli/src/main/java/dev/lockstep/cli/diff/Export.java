package dev.lockstep.cli.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lockstep.compare.judge.Mismatches;
import dev.lockstep.model.Both;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.RowId;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Equality;
import dev.lockstep.model.plan.Plan;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.platforms.Job;
import dev.lockstep.platforms.export.DifferenceFile;
import dev.lockstep.platforms.repair.RepairScript;
import dev.lockstep.platforms.scan.DifferingRows;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gathers every differing row of one comparison, and writes the files that were asked for. */
final class Export implements Mismatches, AutoCloseable {
  private final Outputs outputs;
  private final Plan plan;
  private final Both<Job> jobs;
  private final DifferingRows rows;
  private final @Nullable RepairScript repair;

  /** Throws before any scan if there can be no repair script. */
  Export(Outputs outputs, Plan plan, Both<Job> jobs, Description target) {
    this.outputs = outputs;
    this.plan = plan;
    this.jobs = jobs;
    repair = outputs.repair() == null ? null : jobs.target().repair(plan, target);
    rows = new DifferingRows(Both.of(side -> plan.scan(side, false)));
  }

  @Override
  public void restart(Equality equality) {
    rows.restart(equality);
  }

  @Override
  public void add(Side side, RowId row, long count) {
    rows.add(side, row, count);
  }

  void write(Verdict verdict, Executor threads) {
    if (!requireNonNull(verdict.rows()).exact()) {
      throw new Problem(
          "no file was written, as the differing rows are not known exactly: " + verdict.summary());
    }
    Comparison.atOnce(
        threads,
        side -> {
          jobs.get(side).read(rows, side, plan.scan(side, false));
          return side;
        },
        _ -> {});
    Path differences = outputs.differences();
    if (differences != null) {
      Outputs.write(
          differences,
          draft ->
              new DifferenceFile(plan).write(rows, DifferenceFile.Format.of(differences), draft));
    }
    RepairScript script = repair;
    if (script != null) {
      Outputs.write(
          requireNonNull(outputs.repair()),
          draft -> {
            try (Writer out = Files.newBufferedWriter(draft, UTF_8)) {
              script.write(rows, out);
            }
          });
      script.warnings().forEach(outputs.onWarning());
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
