package dev.lockstep.report;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.verdict.Status;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * The query string of a list of verdicts or profiles. A misspelt filter is refused, since it would
 * seem to match all.
 */
final class HistoryQuery {
  private static final int DEFAULT_LIMIT = 100;
  private static final int MAX_LIMIT = 1000;

  private final List<String> conditions = new ArrayList<>(List.of("1 = 1"));
  private final Map<String, String> values = new HashMap<>();
  private final Class<?> row;
  private final String what;
  private final List<String> known;
  private int limit = DEFAULT_LIMIT;

  static HistoryQuery ofVerdicts(Map<String, List<String>> parameters) {
    return new HistoryQuery(
        VerdictRow.class,
        "Verdict",
        List.of("check", "slice", "status", "latest", "before", "limit"),
        parameters);
  }

  static HistoryQuery ofProfiles(Map<String, List<String>> parameters) {
    return new HistoryQuery(
        ProfileRow.class,
        "Profile",
        List.of("name", "platform", "table", "before", "limit"),
        parameters);
  }

  private HistoryQuery(
      Class<?> row, String what, List<String> known, Map<String, List<String>> parameters) {
    this.row = row;
    this.what = what;
    this.known = known;
    parameters.forEach((name, given) -> {
      if (given.size() != 1 || given.get(0).indexOf(0) >= 0) {
        throw new Problem("give '" + name + "' one value");
      }
      add(name, given.get(0));
    });
  }

  Uni<List<String>> run(Mutiny.StatelessSession session) {
    var query =
        session.createSelectionQuery(
            "select v.document from Report"
                + what
                + " v where "
                + String.join(" and ", conditions)
                + " order by v.position desc",
            String.class);
    values.forEach(query::setParameter);
    Uni<List<String>> found =
        Uni.createFrom().deferred(() -> query.setMaxResults(limit).getResultList());
    String before = values.get("before");
    return before == null
        ? found
        : session
            .get(row, before)
            .onItem()
            .ifNull()
            .failWith(() -> new Problem("before: there is no " + Names.fold(what) + " " + before))
            .chain(() -> found);
  }

  private void add(String name, String value) {
    require(known.contains(name), "unknown parameter '" + name + "'" + Names.hint(name, known));
    switch (name) {
      case "status" -> where("v.status = :status", name, Status.parse(value).label());
      case "before" ->
          where(
              "v.position < (select b.position from Report" + what + " b where b.id = :before)",
              name,
              value);
      case "latest" -> {
        require(value.equals("true") || value.equals("false"), "latest must be true or false");
        if (value.equals("true")) {
          conditions.add("v.id in (select s.verdictId from ReportStanding s)");
        }
      }
      case "limit" -> {
        require(
            value.matches("[1-9]\\d{0,3}") && Integer.parseInt(value) <= MAX_LIMIT,
            "limit must be from 1 to " + MAX_LIMIT);
        limit = Integer.parseInt(value);
      }
      default -> where("v." + name + " = :" + name, name, value);
    }
  }

  private void where(String condition, String name, String value) {
    conditions.add(condition);
    values.put(name, value);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new Problem(message);
    }
  }
}
