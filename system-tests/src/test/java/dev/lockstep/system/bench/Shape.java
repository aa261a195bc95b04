package dev.lockstep.system.bench;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A table to compare. Every value derives from the row number i, so each run builds the same. */
record Shape(String name, long rows, List<Field> fields, String key) {
  /** A column, with its PostgreSQL type and the expression that fills it. */
  record Field(String name, String type, boolean nullable, String value) {
    Field(String name, String type, String value) {
      this(name, type, false, value);
    }
  }

  static Shape orders(String name, long rows) {
    return new Shape(
        name,
        rows,
        List.of(
            new Field("order_id", "bigint", "i"),
            new Field("customer_id", "integer", "(i * 7919) % 1000003"),
            new Field(
                "status",
                "varchar(12)",
                "(array['NEW','PAID','SHIPPED','DELIVERED','RETURNED'])[1 + i % 5]"),
            new Field("amount", "numeric(12,2)", "((i * 104729) % 9999991 - 20000) / 100.0"),
            new Field(
                "discount",
                "numeric(5,4)",
                true,
                "case when i % 3 > 0 then (i % 5000) / 10000.0 end"),
            new Field(
                "order_date", "date", "date '2026-01-01' + (i * 365 / " + (rows + 1) + ")::int"),
            new Field(
                "created_at",
                "timestamp(6)",
                "timestamp '2026-01-01' + i * interval '6.307123 seconds'"),
            new Field(
                "city",
                "varchar(40)",
                true,
                "case when i % 50 > 0 then (array['北京','上海','São Paulo','Zürich','New"
                    + " York','Nairobi','深圳'])[1 + i % 7] end"),
            new Field("reference", "char(32)", "md5(i::text)"),
            new Field(
                "note",
                "varchar(200)",
                true,
                "case when i % 4 = 0 then 'deliver to door ' || i % 997 || ', ring twice' end")),
        "order_id");
  }

  /** The other tables, sized so that each takes the baseline about as long as orders does. */
  static List<Shape> others(long rows) {
    Shape orders = orders("", rows);
    List<Field> rest = orders.fields().subList(1, orders.fields().size());
    List<Field> wide = new ArrayList<>(List.of(orders.fields().get(0)));
    for (int n = 1; n < 200; n++) {
      Field like = rest.get(n % rest.size());
      wide.add(
          new Field(
              like.name() + n,
              like.type(),
              like.nullable(),
              like.value().replaceAll("\\bi\\b", "(i + " + n + ")")));
    }
    return List.of(
        new Shape("wide", rows / 20, wide, "order_id"),
        new Shape(
            "long_text",
            rows / 5,
            List.of(
                new Field("id", "bigint", "i"),
                new Field("body", "text", "repeat(md5(i::text) || ' 数据 ', (10 + i % 37)::int)"),
                new Field("title", "text", "repeat(md5((-i)::text), 4)")),
            "id"),
        new Shape(
            "uuid_key",
            rows,
            Stream.concat(
                    Stream.of(
                        new Field(
                            "id",
                            "uuid",
                            "overlay(overlay(md5(i::text) placing '4' from 13) placing '8' from"
                                + " 17)::uuid")),
                    rest.stream())
                .toList(),
            "id"),
        new Shape(
            "text_key",
            rows,
            Stream.concat(
                    Stream.of(
                        new Field("branch", "varchar(8)", "'BR-' || i % 400"),
                        new Field("ticket", "varchar(16)", "'T' || 7000000000 + i")),
                    rest.stream())
                .toList(),
            "branch, ticket"),
        new Shape("no_key", rows, orders.fields(), ""));
  }

  /** With its rows spread evenly over so many days, from this one on. */
  Shape overDays(String first, int days) {
    var date =
        new Field(
            "order_date",
            "date",
            "date '" + first + "' + ((i - 1) * " + days + " / " + rows + ")::int");
    return new Shape(
        name,
        rows,
        fields.stream().map(field -> field.name().equals(date.name()) ? date : field).toList(),
        key);
  }

  Shape named(String other) {
    return new Shape(other, rows, fields, key);
  }

  /** Presto's times hold only milliseconds. */
  Shape inMilliseconds() {
    return new Shape(
        name,
        rows,
        fields.stream()
            .map(field ->
                field.type().startsWith("timestamp")
                    ? new Field(field.name(), "timestamp(3)", field.nullable(), field.value())
                    : field)
            .toList(),
        key);
  }

  String create(UnaryOperator<String> type) {
    return "create table "
        + name
        + " ("
        + fields.stream()
            .map(field ->
                field.name()
                    + " "
                    + type.apply(field.type())
                    + (field.nullable() ? "" : " not null"))
            .collect(joining(", "))
        + ")";
  }

  String fill() {
    return "insert into "
        + name
        + " select "
        + fields.stream().map(Field::value).collect(joining(", "))
        + " from generate_series(1::bigint, "
        + rows
        + ") i";
  }

  List<String> addKey() {
    return key.isEmpty()
        ? List.of()
        : List.of("alter table " + name + " add primary key (" + key + ")");
  }
}
