package dev.lockstep.compare.onboard;

import static dev.lockstep.compare.onboard.Catalogs.columns;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Both;
import dev.lockstep.model.config.NameRule;
import dev.lockstep.model.plan.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuessesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          *   | ORDERS OrderItems     | orders order_items          | ORDERS=orders OrderItems=order_items
          *   | a A                   | A a                         | A=A a=a
          *   | a A                   | a                           | a=a
          s_* | a b                   | s_a S_B                     | a=s_a b=S_B
          *   | t_a t_b c             | ods_crm_a ods_crm_b c       | c=c t_a=ods_crm_a t_b=ods_crm_b
          *   | a b                   | a_df b_df tmp_a             | a=a_df b=b_df
          *   | orders                | ods_orders                  | orders=ods_orders
          *   | orders                | ods_orders dw_orders        | ''
          *   | old_orders            | tmp_orders                  | ''
          *   | a_2025 b_2025         | a_2026 b_2026               | ''
          *   | 订单                  | ods_订单                    | 订单=ods_订单
          """)
  void tablesPairByTheirNames(String pattern, String sources, String targets, String pairs) {
    var found =
        new TablePairs(
            NameRule.parse(new Both<>("*", pattern), false),
            new Both<>(sources, targets)
                .map(names ->
                    Stream.of(names.split(" "))
                        .map(name -> Catalogs.table(name, "id; v"))
                        .toList()));
    assertThat(
            found.pairs().stream()
                .map(pair -> pair.tables().map(table -> table.name().name()))
                .map(names -> names.source() + "=" + names.target())
                .collect(joining(" ")))
        .isEqualTo(pairs);
  }

  @Test
  void anAffixPairsNoTablesOfOtherColumns() {
    Both<List<Entry>> tables =
        new Both<>(
            List.of(Catalogs.table("orders", "id; day; amount")),
            List.of(Catalogs.table("orders_daily", "day; total")));
    assertThat(new TablePairs(NameRule.parse(new Both<>("*", "*"), false), tables).pairs())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ID; Name text                 | name text; id                      | {}
          CustomerID; x                 | x; customer_id                     | {CustomerID=customer_id}
          cust_no; amt; x               | x; amount; customer_number         | {cust_no=customer_number, amt=amount}
          o_orderkey; x                 | x; order_key                       | {o_orderkey=order_key}
          a; remark text; z             | a; comment text; z                 | {remark=comment}
          a; remark text                | a; comment text; loaded_at date    | {remark=comment}
          a; born date                  | a; loaded_at date                  | {}
          a; remark text; z             | a; total; z                        | {}
          a; gone; z                    | a; z; new                          | {}
          addr1 text; x; y              | x; y; address2 text                | {}
          cd text; x; y                 | x; code text; y; card text         | {}
          """)
  void aRenameIsGuessedOnlyWhereNoOtherFits(String source, String target, String renames) {
    assertThat(new ColumnPairs(new Both<>(source, target).map(Catalogs::columns)).renames)
        .hasToString(renames);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders    | id; ship_date date; order_date date  | id     | order_date
          orders    | order_date date; dt text             | ''     | dt
          t_trades  | TradeDt timestamp                    | ''     | TradeDt
          balances  | acct; closing date                   | closing | closing
          customers | id; birth_date date                  | id     |
          customers | id; updated_at timestamp             | id     |
          history   | id; start_date date                  | start_date |
          calendar  | year; month; day                     | ''     |
          sales     | data_date date; etl_date date        | ''     |
          """)
  void aSliceColumnIsOneThatNamesTheBatchsDay(
      String table, String definitions, String key, String slice) {
    List<Both<Column>> pairs = columns(definitions).stream().map(it -> new Both<>(it, it)).toList();
    assertThat(SliceColumn.find(table, pairs, List.of(key)).map(Column::name))
        .isEqualTo(Optional.ofNullable(slice));
  }

  @Test
  void textAgainstADateIsNoSliceColumn() {
    Both<Column> pair = new Both<>("dt text", "dt date").map(it -> columns(it).get(0));
    assertThat(SliceColumn.find("t", List.of(pair), List.of())).isEmpty();
  }

  /** The first holds values that the second cannot, and the second none that the first cannot. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          character varying(20) | varchar(10)
          text                  | varchar2(4000 char)
          varchar(256)          | tinytext
          bigint                | int(11)
          int(10) unsigned      | boolean
          bigint                | int(10) unsigned
          numeric(10,0)         | integer
          integer               | decimal(9)
          hugeint               | ubigint
          numeric               | decimal(38, 10)
          numeric(12,4)         | numeric(10,2)
          double                | real
          timestamp             | date
          timestamp             | timestamp(3) without time zone
          """)
  void aNarrowerTypeIsKnown(String wide, String narrow) {
    Both<Capacity> types =
        new Both<>(wide, narrow).map(type -> new Capacity(columns("c " + type).get(0), "fake"));
    assertThat(types.target().isNarrowerThan(types.source())).isTrue();
    assertThat(types.source().isNarrowerThan(types.target())).isFalse();
    assertThat(types.source().isNarrowerThan(types.source())).isFalse();
  }

  @Test
  void aTimesDigitsAreItsEnginesWhereItsTypeHasNone() {
    Column time = columns("c timestamp").get(0);
    assertThat(new Capacity(time, "presto").isNarrowerThan(new Capacity(time, "postgresql")))
        .isTrue();
    assertThat(new Capacity(time, "presto").isNarrowerThan(new Capacity(time, "mysql"))).isFalse();
  }

  @Test
  void theLikeliestKeyTakesOneScan() {
    List<List<String>> tried = new ArrayList<>();
    assertThat(
            KeySearch.find(
                "orders", columns("customer_id; order_id; total numeric(9,2)"), tried::add))
        .contains(List.of("order_id"));
    assertThat(tried).hasSize(1);
  }

  @Property(seed = "6", tries = 300)
  void aKeyIsUniqueHasNoSpareColumnAndTakesFewScans(
      @ForAll @Size(min = 1, max = 3)
          List<@Size(min = 1, max = 4) Set<@IntRange(max = 7) Integer>> keys) {
    List<Column> columns = columns("id; a_no; b; dt date; d text; e_code text; f timestamp; g");
    Predicate<List<String>> unique =
        names ->
            keys.stream()
                .anyMatch(key -> key.stream().allMatch(i -> names.contains(columns.get(i).name())));
    List<List<String>> scans = new ArrayList<>();
    List<String> found =
        KeySearch.find("t", columns, names -> scans.add(names) && unique.test(names)).orElseThrow();
    assertThat(found).matches(names -> unique.test(List.copyOf(names)));
    assertThat(found)
        .noneMatch(spare -> unique.test(found.stream().filter(it -> !it.equals(spare)).toList()));
    assertThat(scans).hasSizeLessThanOrEqualTo(10);
  }
}
