package dev.lockstep.platforms.tally;

import static java.util.stream.Collectors.joining;

import dev.lockstep.model.plan.Slice;
import dev.lockstep.model.rule.Tallied;
import dev.lockstep.model.rule.Tally;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.scan.RowSource;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the platform find the keys that repeat, or those that another table lacks.
 *
 * @param source reads the key
 * @param other reads that table's, if there is one
 */
record SqlOffenders(
    RowSource source, List<Slice> slices, boolean hidden, @Nullable RowSource other) {
  /** The offenders' values take a second query, if there are any. */
  List<Tallied> run(Session session) throws SQLException {
    var groups = new SqlGroups(source, slices, source.fields());
    String marked = marked(groups);
    int count = Math.max(1, slices.size());
    long[] rows = new long[count];
    long[] offending = new long[count];
    groups.read(
        session,
        "(select s, sum(n) as n, sum(bad) as bad from " + marked + " m group by s)",
        false,
        List.of(groups.text("n"), groups.text("bad")),
        (slice, _, rest) -> {
          rows[slice] = Long.parseLong(rest.next());
          offending[slice] = Long.parseLong(rest.next());
        });
    source.countRows(LongStream.of(rows).sum());
    List<Commonest> samples =
        Stream.generate(() -> new Commonest(Tally.OFFENDERS_SHOWN)).limit(count).toList();
    if (LongStream.of(offending).sum() > 0) {
      groups.read(
          session,
          groups.commonest("(select * from " + marked + " m where bad > 0)", Tally.OFFENDERS_SHOWN),
          true,
          List.of(groups.text("n")),
          (slice, key, rest) ->
              samples
                  .get(slice)
                  .add(Key.show(source.scan().fields(), key, hidden), Long.parseLong(rest.next())));
    }
    return IntStream.range(0, count)
        .<Tallied>mapToObj(i -> new Tallied.Offenders(rows[i], offending[i], samples.get(i).list()))
        .toList();
  }

  /** The groups, each with how many of its rows offend. */
  private String marked(SqlGroups groups) {
    if (other == null) {
      return "(select k.*, n - 1 as bad from "
          + groups.grouped(List.of(), List.of(), List.of())
          + " k)";
    }
    var known = new SqlGroups(other, List.of(), other.fields());
    return "(select k.*, case when o.n is null then k.n else 0 end as bad from "
        + groups.grouped(List.of(), List.of(), groups.key.present())
        + " k left join "
        + known.grouped(List.of(), List.of(), List.of())
        + " o on "
        + groups.key.identities().stream()
            .map(name -> "k." + name + " = o." + name)
            .collect(joining(" and "))
        + ")";
  }
}
