package dev.lockstep.compare.onboard;

import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.plan.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A table or a view in a platform's catalog.
 *
 * @param name as a check would write it
 * @param survey that of its schema
 */
public record Entry(TableName name, Description description, Survey survey) {
  List<Column> columns() {
    return description.columns();
  }

  Optional<Long> rows() {
    return Optional.ofNullable(survey.rows().get(description.table().name()));
  }

  /** Empty where no table of the schema declares any, as on a lake, since that says nothing. */
  Optional<Set<String>> notNull() {
    return survey.notNull().isEmpty()
        ? Optional.empty()
        : Optional.of(survey.notNull().getOrDefault(description.table().name(), Set.of()));
  }
}
