package dev.lockstep.system.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.config.Streaming;
import dev.lockstep.model.plan.Method;
import dev.lockstep.model.verdict.Status;
import dev.lockstep.model.verdict.Verdict;
import dev.lockstep.system.support.Database;
import dev.lockstep.system.support.Product;
import dev.lockstep.system.support.StandInServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** In its MySQL mode, reached by PostgreSQL's own driver. */
@Tag("slow")
class OpenGaussTest implements GaussValues {
  private static final String SPOILT_FLOATS =
      "alter function float8send(float8) rename to sound; create function"
          + " pg_catalog.float8send(float8) returns bytea language sql immutable as 'select"
          + " sound(abs($1))'";

  @Override
  public StandInServer server() {
    return StandInServer.OPENGAUSS_B;
  }

  @Override
  public Way way() {
    return Way.BOTH_MAY_STREAM;
  }

  @Test
  void itIsRecognised() {
    assertThat(Product.run("doctor", subject().url()).out())
        .startsWith("GREEN")
        .contains(
            "opengauss: ",
            "mode: B",
            "streaming: forbid",
            "checker may not create",
            "tinyint, nvarchar2, clob, raw, blob, smalldatetime");
  }

  @Test
  void itsOwnDriverIsAskedForByName() {
    Product.Outcome outcome =
        Product.run("doctor", subject().url().replace("postgresql", "opengauss"));
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out())
        .contains(
            "put the jar of org.opengauss:opengauss-jdbc:6.0.2-og from Maven Central in "
                + System.getenv("LOCKSTEP_DRIVERS"));
  }

  /** With the sign lost, 2.5 and -2.5 would hash alike, and these tables would pass. */
  @Test
  void anExpressionThatFailsTheSelfTestIsReportedAndNeverUsed() {
    Database source =
        server().database().table("spoilt", "id int, f float8", "1,2.5").execute(SPOILT_FLOATS);
    Database target =
        server().database().table("spoilt", "id int, f float8", "1,-2.5").execute(SPOILT_FLOATS);

    Product.Outcome doctor = Product.run("doctor", source.url());
    assertThat(doctor.status()).isEqualTo(1);
    assertThat(doctor.out())
        .contains(
            "fault: double precision '-2.5' failed (its hash is not Java's), so columns like it are"
                + " not hashed in SQL");

    Verdict forbidden = Product.verdict(source, target, "spoilt", "--key", "id");
    assertThat(forbidden.status()).isEqualTo(Status.YELLOW);
    assertThat(forbidden.summary()).contains("f was not compared", "see lockstep doctor");
    assertThat(
            Product.verdict(
                source.with(Streaming.AVOID),
                target.with(Streaming.AVOID),
                "spoilt",
                "--key",
                "id"))
        .extracting(Verdict::method, Verdict::status)
        .containsExactly(Method.STREAMED, Status.RED);
    assertThat(server().statements("\"public\".\"spoilt\""))
        .isNotEmpty()
        .noneMatch(sql -> sql.contains("float8send"));
  }

  @Test
  void aTypeThatTheServerLacksCostsOnlyItself() {
    Database database =
        server().database().table("t", "id int, b bytea", "1,00").execute("drop type raw cascade");
    assertThat(Product.run("doctor", database.url()).out()).contains("fault: raw ");
    assertThat(Product.verdict(database, database, "t").status()).isEqualTo(Status.GREEN);
  }

  /** That is what lets it ship to the data nodes. */
  @Test
  void everyFunctionThatHashesARowIsImmutable() {
    Database database =
        server()
            .database()
            .execute(
                "create table shipped (i int, b boolean, n numeric, f float8, r real, v varchar, c"
                    + " char(2), d date, ts timestamp, tz timestamptz, t time, y bytea, w raw, s"
                    + " smalldatetime)");
    assertThat(Product.verdict(database, database, "shipped").status()).isEqualTo(Status.GREEN);
    String query = server().statements("\"public\".\"shipped\"").get(0);
    String rowHash =
        query.substring(
            query.indexOf(" as ls_key, ") + " as ls_key, ".length(), query.indexOf(" as ls_row"));
    // Only what is immutable may be indexed. A cast through text counts as its two I/O functions.
    database.execute("create index hashes on shipped ((" + rowHash + "))");
    assertThat(database.queryOne("select pg_get_indexdef('hashes'::regclass)"))
        .contains("md5", "float8send", "tz - ");
  }

  @Test
  void aKeyThatIsNotEnforcedIsNotTrusted() {
    Database source =
        subject()
            .execute(
                "create table t (id int constraint pk primary key, v int); insert into t values (1,"
                    + " 1)");
    Database target = reference().table("t", "id int, v int", "1,2");
    assertThat(Subject.keys(Product.verdict(source, target, "t"))).containsExactly("CHANGED [1]");
    source.execute("alter table t rename constraint pk to not_enforced");
    assertThat(Subject.keys(Product.verdict(source, target, "t")))
        .containsExactly("ONLY_SOURCE [1, 1]", "ONLY_TARGET [1, 2]");
  }

  @Test
  void rowsThatAPolicyMayHideAreAnError() {
    Database database =
        subject()
            .table("t", "id int", "1")
            .execute(
                "update pg_class set reloptions = '{enable_rowsecurity=true}' where relname = 't'");
    assertThat(Product.verdict(database, database, "t").summary()).contains("row-level security");
    assertThat(Product.diffAsOwner(database, "t").out()).startsWith("GREEN");
  }

  @Test
  void evenAnOwnerOnlyReads() {
    Database database = subject().table("t", "id int", "1").execute("create sequence s");
    assertThat(Product.diffAsOwner(database, "t", "--where", "nextval('s') > 0").out())
        .contains("read-only transaction");
  }
}
