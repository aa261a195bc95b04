package dev.lockstep.compare.onboard;

import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Secrecy;
import dev.lockstep.model.plan.Survey;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import java.util.List;
import java.util.stream.Stream;

/** Tables as a catalog would describe them. */
final class Catalogs {
  private Catalogs() {}

  /** As "id int; name varchar(9)". A column with no type is an int. */
  static List<Column> columns(String definitions) {
    return Stream.of(definitions.split("; "))
        .map(definition ->
            (definition.contains(" ") ? definition : definition + " int").split(" ", 2))
        .map(parts -> new Column(parts[0], parts[1], family(parts[1])))
        .toList();
  }

  static Entry table(String name, String columns) {
    return new Entry(
        TableName.of(name),
        new Description(
            "fake",
            TableName.of(name),
            columns(columns),
            List.of(),
            "Z",
            Abilities.STREAMS,
            null,
            Secrecy.NONE),
        Survey.NONE);
  }

  private static Family family(String type) {
    if (type.matches(".*(char|text|string|enum).*")) {
      return Family.TEXT;
    }
    return switch (type.replaceFirst("[( ].*", "")) {
      case "date" -> Family.DATE;
      case "timestamp", "datetime" -> Family.TIMESTAMP;
      case "real" -> Family.SINGLE;
      case "double" -> Family.DOUBLE;
      default -> Family.EXACT;
    };
  }
}
