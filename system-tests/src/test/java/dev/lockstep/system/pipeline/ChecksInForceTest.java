package dev.lockstep.system.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Config;
import dev.lockstep.model.message.ApiClient;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Kafka;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.Server;
import dev.lockstep.system.support.Up;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Trials, patterns, {@code apply} and {@code export}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChecksInForceTest extends Pipeline {
  @Override
  String[] checks() {
    return new String[] {
      pattern("facts", "fact_*", "f_*", BY_DAY + ", exclude: [loaded_at]"),
      pattern("rest", "*", "*", ""),
      Up.check("own", "where: id < 11")
    };
  }

  private static String pattern(String name, String source, String target, String settings) {
    return "  %s: {source: {platform: old, table: '%s'}, target: {platform: new, table: '%s'}, %s}\n"
        .formatted(name, source, target, settings);
  }

  private Product.Outcome apply(String config, String... options) throws IOException {
    Path file = Files.writeString(up.folder.resolve("next.yaml"), config);
    return call(
        Stream.concat(Stream.of("apply", "--config", file.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  private HttpResponse<String> put(String query, String body, String... headers)
      throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + up.port + query))
            .PUT(HttpRequest.BodyPublishers.ofString(body));
    return HttpClient.newHttpClient()
        .send(
            (headers.length == 0 ? request : request.headers(headers)).build(),
            HttpResponse.BodyHandlers.ofString());
  }

  @Test
  @Order(1)
  void aTableHasItsOwnCheckOrElseThatOfTheFirstPattern() {
    up.source.execute(
        days("fact_sales").replace("fact_sales", "\"FACT_Sales\""), days("own"), days("later"));
    up.target.execute(
        days("f_sales"), days("own"), days("later"), "delete from later where id = 7");
    kafka.announce("old", "FACT_Sales", MONDAY);
    kafka.announce("new", "f_sales", MONDAY);
    up.announceBoth("own", MONDAY);
    up.announceBoth("later", MONDAY);
    assertThat(kafka.verdict("facts/sales", 1).summary()).isEqualTo("100 rows equal");
    assertThat(kafka.verdict("own", 1).summary()).isEqualTo("10 rows equal");
    assertThat(kafka.verdict("rest/later", 1).summary()).isEqualTo("1 row missing");
    assertThat(kafka.read(Topics.tasks("old")))
        .noneMatch(task -> task.value().matches("(?s).*rest/(own|fact_sales).*"));
    assertThat(kafka.read(Topics.tasks("new")))
        .noneMatch(task -> task.value().matches("(?s).*rest/(own|f_sales).*"));
  }

  @Test
  @Order(1)
  void aPatternMeasuresTheTableThatWasNamed() {
    up.onBoth("create table items as select 1 as id; create table \"Items\" as select 1 as id");
    up.target.execute("delete from \"Items\"");
    up.announceBoth("items", MONDAY);
    assertThat(kafka.verdict("rest/items", 1).status()).isEqualTo(Status.GREEN);
    up.announceBoth("\"Items\"", TUESDAY);
    assertThat(kafka.verdict("rest/items", 2).summary()).isEqualTo("1 row missing");
  }

  @Test
  @Order(2)
  void whatInitWritesRunsOnTrialAndAlertsOnceThatEnds() throws IOException {
    up.source.execute(days("tried"));
    up.target.execute(days("ods_tried"), "update ods_tried set amount = 0 where id = 3");
    Path known =
        Files.writeString(
            up.folder.resolve("known.yaml"),
            Files.readString(up.folder.resolve("lockstep.yaml"))
                .replace(pattern("rest", "*", "*", ""), ""));
    Path written = up.folder.resolve("written.yaml");
    Product.run(
        "init",
        "--source",
        "old",
        "--target",
        "new",
        "--config",
        known.toString(),
        "--tables",
        "tri*=ods_tri*",
        "--trial",
        "--out",
        written.toString());
    String config = Files.readString(written);
    String before = call("export").out();

    assertThat(apply(config, "--dry-run").out())
        .contains("removed rest\n", "added   tried\n", "added   tier small\n")
        .endsWith("a dry run, so not in force: 4 added, 1 removed\n");
    assertThat(apply(config).err())
        .contains("nothing was changed, since it would end", "(rest, rest/");
    assertThat(call("export").out()).isEqualTo(before);
    assertThat(apply(config, "--remove").out()).endsWith("in force now: 4 added, 1 removed\n");

    kafka.announce("old", "tried", MONDAY);
    kafka.announce("new", "ods_tried", MONDAY);
    Verdict onTrial = kafka.verdict("tried", 1);
    assertThat(onTrial.trial()).isTrue();
    assertThat(onTrial.rows().source()).isEqualTo(100);
    assertThat(onTrial.status()).isEqualTo(Status.RED);
    Kafka.await(
        () -> Product.get(up.port, "/api/verdicts/" + onTrial.id()).statusCode(),
        status -> status == 200);

    assertThat(apply(config.replace("    trial: true\n", "")).out())
        .startsWith("changed tried\n        - trial: true\n");
    kafka.announce("new", "ods_tried", MONDAY);
    assertThat(kafka.alerts("tried", 1).get(0).verdictId())
        .isEqualTo(kafka.verdict("tried", 2).id());
    assertThat(apply(call("export").out()).out())
        .isEqualTo("no change to the checks or tiers; a change to a platform needs a restart\n");
  }

  @Test
  @Order(3)
  void aCheckThatEndsSaysSoAndKeepsNoMeasurement() throws IOException {
    String without = call("export").out();
    String with = without + Up.check("stock", "");
    up.onBoth("create table stock as select 5 as qty");
    apply(with);
    kafka.announce("old", "stock", MONDAY);
    kafka.awaitMeasured("old", "stock", 1);
    apply(without, "--remove");
    assertThat(kafka.verdict("stock", 1).summary()).startsWith("the check was removed");

    up.source.execute("update stock set qty = 100");
    apply(with);
    kafka.announce("new", "stock", MONDAY);
    kafka.awaitMeasured("new", "stock", 1);
    kafka.announce("old", "stock", MONDAY);
    assertThat(kafka.verdict("stock", 2).summary()).startsWith("1 row missing, 1 extra");
  }

  @Test
  @Order(3)
  void aTablesOwnCheckComesFirstHoweverAPatternSpellsIt() throws IOException {
    String before = call("export").out();
    up.onBoth("create table vip as select 1 as id; create table common as select 1 as id");
    String own = before + Up.check("vip", "");
    apply(own + pattern("all", "public.*", "public.*", ""));
    up.announceBoth("vip", MONDAY);
    assertThat(kafka.verdict("vip", 1).status()).isEqualTo(Status.GREEN);
    up.announceBoth("public.vip", TUESDAY);
    up.announceBoth("public.common", TUESDAY);
    assertThat(kafka.verdict("vip", 2).slice()).isEqualTo(TUESDAY);
    assertThat(kafka.verdict("all/common", 1).status()).isEqualTo(Status.GREEN);
    assertThat(kafka.read(Topics.tasks("old"))).noneMatch(task -> task.value().contains("all/vip"));

    assertThat(apply(own + pattern("all", "public.z*", "public.z*", "")).err())
        .contains("it would end 1 check (all/common)");
    apply(before, "--remove");
  }

  @Test
  @Order(3)
  void aFaultyOrForeignCallChangesNothing() throws Exception {
    String before = call("export").out();
    String more = before + Up.check("more", "");
    assertThat(
            apply(more.replace("platform: new, table: more", "platform: neu, table: more")).err())
        .contains("no collector serves the platform 'neu' (did you mean 'new'?)");
    assertThat(put("/api/checks?dryrun=true", more).body()).contains("unknown parameter 'dryrun'");
    assertThat(put("/api/checks?remove=true", "").body()).contains("needs 'checks'");
    assertThat(put("/api/checks", before + Up.check("more", "where: '${PATH}'")).body())
        .contains("PATH is not set");
    assertThat(put("/api/checks", "platforms: {}\n" + more).body())
        .contains("unknown key 'platforms'");
    for (String path : new String[] {"/api/checks", "/internal/checks"}) {
      assertThat(put(path, more, "Origin", "http://page.example").statusCode()).isEqualTo(403);
      assertThat(put(path, more, "X-Forwarded-For", "192.0.2.1").statusCode()).isEqualTo(403);
    }
    assertThat(call("export").out()).isEqualTo(before).doesNotContain(Server.PASSWORD);
  }

  @Test
  @Order(3)
  void theApiProposesChecksThroughTheCollectors() throws IOException {
    String before = rest("GET", "/api/checks", "");
    up.source.execute(
        "create table rest_a as select n as code, 1 as v from generate_series(1, 9) n",
        "create table rest_alone (id int)");
    up.target.execute(
        "create table ods_rest_a as select n as code, 1 as v, now() as loaded_at from"
            + " generate_series(1, 9) n");
    String proposed =
        rest(
            "POST",
            "/api/init",
            "{'source': 'old', 'target': 'new', 'tables': ['rest_*=ods_rest_*'], 'findKeys':"
                + " true}");
    assertThat(proposed)
        .contains("key: [code]", "#   loaded_at", "#   rest_alone")
        .doesNotContain("jdbc");
    assertThat(
            new ApiClient(Config.local(up.port))
                .call("PUT", "/api/checks?dryRun=true", Optional.empty(), proposed.getBytes(UTF_8))
                .body())
        .contains("\"name\":\"rest_a\"")
        .doesNotContain("removed");
    assertThat(rest("PUT", "/api/checks?dryRun=true&remove=true", "checks: {}"))
        .contains("removed");
    assertThat(rest("POST", "/api/init", "{'source': 'old', 'target': 'neu'}"))
        .contains("did you mean 'new'");
    assertThat(rest("GET", "/api/checks", "")).isEqualTo(before);
  }

  @Test
  @Order(4)
  void whatWasAppliedOutlastsARestartThatTakesInTheFilesChanges() throws IOException {
    String before = call("export").out();
    assertThat(before).contains("  tried:\n");
    up.close();
    Files.writeString(
        up.folder.resolve("lockstep.yaml"), Up.check("edited", ""), StandardOpenOption.APPEND);
    up.start();
    kafka = up.kafka;
    assertThat(apply(before, "--dry-run").out())
        .isEqualTo("removed edited\na dry run, so not in force: 1 removed\n");
  }
}
