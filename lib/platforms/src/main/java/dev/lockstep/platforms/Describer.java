package dev.lockstep.platforms;

import dev.lockstep.model.Names;
import dev.lockstep.model.Problem;
import dev.lockstep.model.config.PlatformConfig;
import dev.lockstep.model.plan.Abilities;
import dev.lockstep.model.plan.Column;
import dev.lockstep.model.plan.Description;
import dev.lockstep.model.plan.Reading;
import dev.lockstep.model.plan.TableName;
import dev.lockstep.model.value.Family;
import dev.lockstep.platforms.engine.Catalog;
import dev.lockstep.platforms.engine.Engine;
import dev.lockstep.platforms.engine.Piecewise;
import dev.lockstep.platforms.engine.Session;
import dev.lockstep.platforms.engine.Sessions;
import dev.lockstep.platforms.probe.Probe;
import dev.lockstep.platforms.probe.Proof;
import dev.lockstep.platforms.scan.Mask;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds tables in a platform's catalog, and describes them as a check reads them. */
record Describer(PlatformConfig config, Sessions sessions, Probe probe) {
  List<TableName> tables(List<String> qualifier) {
    return sessions.run("list the tables", session -> list(session, qualifier));
  }

  Description describe(String table, Reading reading) {
    TableName name = TableName.parse(table);
    Catalog catalog = sessions.engine().catalog();
    // A file is described by its first lines.
    boolean quiet =
        sessions.engine() instanceof Piecewise
            && (config.masking().masksAny() || config.masking().key() != null);
    Catalog.Table found =
        Mask.quietly(
            quiet,
            () ->
                sessions
                    .run("describe " + table, session -> catalog.describe(session, name))
                    .orElseGet(() -> similar(table)));
    return description(found, reading);
  }

  Map<String, Description> describeAll(List<String> tables, Reading reading) {
    Catalog catalog = sessions.engine().catalog();
    Map<String, Description> described = new HashMap<>();
    sessions
        .run(
            "describe the tables",
            session -> catalog.describeAll(session, tables.stream().map(TableName::parse).toList()))
        .forEach((name, table) -> described.put(name.text(), description(table, reading)));
    return described;
  }

  private Description description(Catalog.Table table, Reading reading) {
    Engine engine = sessions.engine();
    Proof proof = probe.proof(sessions);
    List<Column> columns = new ArrayList<>(table.columns());
    reading.sql().values().forEach(sql -> Mask.checkSql(config, sql));
    reading.sql().forEach((name, sql) -> replace(columns, table.name(), name, sql));
    Map<Column, String> charsets = new HashMap<>();
    reading
        .charset()
        .forEach((name, charset) ->
            Names.find(name, columns, Column::name).ifPresent(it -> charsets.put(it, charset)));
    columns.replaceAll(column ->
        engine.takesAnyByte(column)
            ? column.withCharset(charsets.getOrDefault(column, config.charset()))
            : column);
    columns.replaceAll(column ->
        proof.unread().contains(engine.sort(column))
            ? column.as(column.type() + " (see lockstep doctor)", Family.UNREADABLE)
            : column);
    boolean keyHolds =
        columns.stream().noneMatch(it -> it.sql() != null && table.key().contains(it.name()));
    return new Description(
        engine.name(),
        table.name(),
        columns,
        keyHolds ? table.key() : List.of(),
        config.zone().getId(),
        new Abilities(
            proof.streaming(),
            proof.hashes(),
            proof.lacks(),
            columns.stream()
                .filter(column ->
                    proof.unhashed().contains(engine.sort(column))
                        || !engine.hashDialect().map(sql -> sql.hashes(column)).orElse(true))
                .map(Column::type)
                .collect(Collectors.toSet())),
        config.defaults().isEmpty() ? null : config.defaults(),
        Mask.secrecy(config, table.name(), columns));
  }

  /** An expression takes the place of the column of its name, or is one more column. */
  private void replace(List<Column> columns, TableName table, String name, String sql) {
    Engine engine = sessions.engine();
    Optional<Column> old = Names.find(name, columns, Column::name);
    String query =
        "select (" + sql + "\n) as v from " + engine.dialect().table(table) + " where 1 = 0";
    Column column =
        sessions
            .run(
                "evaluate the SQL of " + name,
                session ->
                    engine.catalog().result(session, old.map(Column::name).orElse(name), query))
            .withSql(sql);
    old.ifPresentOrElse(it -> columns.set(columns.indexOf(it), column), () -> columns.add(column));
  }

  private Catalog.Table similar(String table) {
    TableName name = TableName.parse(table);
    List<TableName> others = tables(name.qualifier());
    Catalog catalog = sessions.engine().catalog();
    Optional<TableName> listed = Names.find(name.name(), others, TableName::name);
    if (listed.isPresent()) {
      return sessions
          .run("describe " + table, session -> catalog.describe(session, listed.get()))
          .orElseThrow(() -> new Problem(table + " on " + config.name() + " shows no columns"));
    }
    throw new Problem(
        "there is no table "
            + table
            + " on "
            + config.name()
            + Names.hint(name.name(), others.stream().map(TableName::name).toList()));
  }

  private List<TableName> list(Session session, List<String> qualifier) throws SQLException {
    List<TableName> tables = sessions.engine().catalog().list(session, qualifier);
    return qualifier.isEmpty()
        ? tables
        : Names.matches(qualifier.getLast(), tables, table -> table.qualifier().getLast());
  }
}
