package dev.lockstep.system.support;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Lockstep;
import dev.lockstep.model.Json;
import dev.lockstep.model.verdict.Verdict;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Lockstep as users call it. */
public final class Product {
  public static final Path ROOT = Path.of(System.getProperty("lockstep.root"));

  /** What a command printed, and its exit status. */
  public record Outcome(int status, String out, String err) {
    public List<Verdict> verdicts() {
      return out.lines().map(line -> Json.read(line, Verdict.class)).toList();
    }

    public Verdict verdict() {
      assertThat(verdicts()).as(err).hasSize(1);
      assertThat(status).isEqualTo(verdicts().get(0).status().exitCode());
      return verdicts().get(0);
    }
  }

  private Product() {}

  /** Runs a command in this process, which is quick. */
  public static Outcome run(String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    return new Outcome(
        Lockstep.run(args, null, new PrintWriter(out), new PrintWriter(err)),
        out.toString(),
        err.toString());
  }

  /** The target goes by another host name, so that a test can hold a table against itself. */
  public static Outcome diff(Database source, Database target, String... args) {
    if (source.streaming() == null && target.streaming() == null) {
      return run(List.of("diff", "--source", source.url(), "--target", alias(target.url())), args);
    }
    try {
      Path config = Files.createTempFile("lockstep-test-", ".yaml");
      try {
        Files.writeString(
            config,
            "platforms:\n  source: {url: '%s', streaming: %s}\n  target: {url: '%s', streaming: %s}\n"
                .formatted(
                    source.url(), source.streaming(), alias(target.url()), target.streaming()));
        return run(
            List.of(
                "diff", "--config", config.toString(), "--source", "source", "--target", "target"),
            args);
      } finally {
        Files.delete(config);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Outcome run(List<String> first, String... rest) {
    return run(Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new));
  }

  public static Verdict verdict(Database source, Database target, String... args) {
    return diff(
            source,
            target,
            Stream.concat(Stream.of("--json"), Stream.of(args)).toArray(String[]::new))
        .verdict();
  }

  /** Runs diff with a login that could write, on one database as both sides. */
  public static Outcome diffAsOwner(Database database, String... args) {
    String url = database.server().ownerUrl(database.name());
    return run(List.of("diff", "--source", url, "--target", alias(url)), args);
  }

  public static String alias(String url) {
    return url.replace("127.0.0.1", "localhost");
  }

  /** Starts the launcher. */
  public static Child start(Path folder, String... args) {
    return launch(folder, "-Duser.language=tr -Duser.timezone=America/New_York", List.of(args));
  }

  public static Child launch(Path folder, String javaOptions, List<String> args) {
    return new Child(
        Stream.concat(Stream.of(ROOT.resolve("lockstep").toString()), args.stream()).toList(),
        Map.of(
            "LOCKSTEP_PREBUILT",
            "1",
            "LOCKSTEP_JAVA_OPTS",
            javaOptions + " " + requireNonNullElse(System.getenv("LOCKSTEP_JAVA_OPTS"), "")),
        folder);
  }

  /** Starts one service as a process of its own. */
  public static Child startService(String service, Path config, int port) {
    return new Child(
        List.of(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-Xmx512m",
            "-XX:TieredStopAtLevel=1",
            "-jar",
            ROOT.resolve(service + "-service/target/quarkus-app/quarkus-run.jar").toString(),
            "--config",
            config.toString(),
            "--port",
            Integer.toString(port)),
        Map.of(),
        config.getParent());
  }

  public static HttpResponse<String> get(int port, String path)
      throws IOException, InterruptedException {
    return HttpClient.newHttpClient()
        .send(
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build(),
            HttpResponse.BodyHandlers.ofString());
  }

  public static boolean ready(int port) throws IOException, InterruptedException {
    return get(port, "/q/health/ready").statusCode() == 200;
  }
}
