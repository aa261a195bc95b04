package dev.lockstep.platforms;

import dev.lockstep.model.Problem;
import dev.lockstep.model.measure.Measurement;
import dev.lockstep.model.plan.Explorer;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.Scan;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.platforms.scan.Measured;
import java.util.HashMap;
import java.util.List;

record JobExplorer(Job job, int concurrency) implements Explorer {
  @Override
  public Listed list(List<String> qualifier) {
    return new Listed(job.tables(qualifier));
  }

  @Override
  public Described describeEach(List<String> tables) {
    var all = new Described(new HashMap<>(job.describeAll(tables, Reading.PLAIN)), new HashMap<>());
    for (String table : tables) {
      try {
        all.tables().computeIfAbsent(table, _ -> job.describe(table, Reading.PLAIN));
      } catch (Problem e) {
        all.faults().put(table, e.unlessPassing());
      }
    }
    return all;
  }

  @Override
  public Survey survey(List<String> schema) {
    return job.survey(schema);
  }

  @Override
  public Measurement count(Scan scan) {
    try (Measured measured = job.measure(scan)) {
      return measured.measurement();
    }
  }
}
