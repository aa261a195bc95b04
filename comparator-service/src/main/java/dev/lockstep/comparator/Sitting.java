package dev.lockstep.comparator;

import dev.lockstep.compare.judge.Budget;
import dev.lockstep.compare.judge.Judge;
import dev.lockstep.compare.judge.Step;
import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Both;
import dev.lockstep.model.Ids;
import dev.lockstep.model.Json;
import dev.lockstep.model.Problem;
import dev.lockstep.model.Side;
import dev.lockstep.model.measure.Cost;
import dev.lockstep.model.measure.Look;
import dev.lockstep.model.message.Answer;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.message.Notice;
import dev.lockstep.model.message.Progress;
import dev.lockstep.model.message.Task;
import dev.lockstep.model.message.Topics;
import dev.lockstep.model.verdict.Verdict;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * One transaction of the comparator: files what has come, then judges each lane that can move on.
 */
final class Sitting {
  private static final Logger LOG = Logger.getLogger(Sitting.class);

  private final Tx tx;
  private final MeterRegistry meters;
  private final Rows<DocketRow> docketRows;
  private final Rows<MeasurementRow> measurements;
  private final Rows<ChunkRow> chunks;
  private final Map<Lane, Docket> dockets = new LinkedHashMap<>();

  Sitting(Tx tx, MeterRegistry meters) {
    this.tx = tx;
    this.meters = meters;
    docketRows = tx.rows(DocketRow.class);
    measurements = tx.rows(MeasurementRow.class);
    chunks = tx.rows(ChunkRow.class);
  }

  void notices(List<Notice> notices) {
    each(notices, Notice::lane, this::file);
  }

  void data(List<Answer.Data> data) {
    each(
        data,
        Answer.Data::lane,
        (item, docket) -> {
          switch (item) {
            case Answer.Measured measured -> file(measured);
            case Answer.Chunk chunk -> file(chunk, docket);
          }
        });
  }

  /**
   * Judges after each message, so that the outcome does not depend on how messages fall into
   * batches.
   */
  private <T> void each(List<T> messages, Function<T, Lane> laneOf, BiConsumer<T, Docket> file) {
    List<Lane> lanes = messages.stream().map(laneOf).distinct().toList();
    docketRows.preload(lanes.stream().map(Lane::id).toList());
    measurements.preload(
        lanes.stream()
            .flatMap(lane -> Stream.of(Side.values()).map(side -> MeasurementRow.id(lane, side)))
            .toList());
    for (T message : messages) {
      Docket docket =
          dockets.computeIfAbsent(
              laneOf.apply(message),
              lane ->
                  docketRows
                      .find(lane.id())
                      .map(row -> Json.read(row.document, Docket.class))
                      .orElseGet(Docket::new));
      file.accept(message, docket);
      if (docket.open != null) {
        advance(docket, docket.open);
      }
    }
    dockets.forEach((lane, docket) -> {
      var row = new DocketRow(lane, docket);
      if (docket.revision > 0
          && docketRows.find(row.id).filter(old -> old.document.equals(row.document)).isEmpty()) {
        docketRows.put(row);
      }
    });
  }

  private void file(Notice notice, Docket docket) {
    if (notice.revision() <= docket.revision) {
      return;
    }
    docket.revision = notice.revision();
    close(notice.lane(), docket);
    docket.looks = Both.of(_ -> Cost.NONE);
    if (notice.run().id().equals(docket.judged)) {
      tx.send(
          Topics.PROGRESS,
          notice.run().check(),
          notice.run().id(),
          new Progress.Judged(notice.lane(), notice.run().id()));
    } else if (notice instanceof Notice.Opened opened) {
      docket.open = opened;
    } else {
      pronounce(notice.lane(), docket, notice.run().failed(((Notice.GivenUp) notice).failure()));
    }
  }

  /** Of a task that ran twice the first result stands, since it was nearer the batch. */
  private void file(Answer.Measured measured) {
    var row = new MeasurementRow(measured);
    if (measurements.find(row.id).filter(old -> old.sequence >= row.sequence).isEmpty()) {
      measurements.put(row);
    }
  }

  private void file(Answer.Chunk chunk, Docket docket) {
    if (!docket.expects(chunk)) {
      return;
    }
    var row = new ChunkRow(chunk);
    if (chunks.find(row.id).isEmpty()) {
      chunks.put(row);
    }
    if (chunk.last()) {
      List<String> ids =
          IntStream.rangeClosed(0, chunk.index())
              .mapToObj(index -> ChunkRow.id(chunk.answerId(), index))
              .toList();
      chunks.preload(ids);
      if (ids.stream().allMatch(id -> chunks.find(id).isPresent())) {
        docket.answered.put(chunk.side(), ids);
        docket.looks =
            docket.looks.with(chunk.side(), docket.looks.get(chunk.side()).plus(chunk.cost()));
      }
    }
  }

  private void advance(Docket docket, Notice.Opened run) {
    Both<Optional<MeasurementRow>> found =
        Both.of(side ->
            measurements
                .find(MeasurementRow.id(run.lane(), side))
                .filter(row -> row.sequence == run.sequences().get(side)));
    if (found.source().isEmpty()
        || found.target().isEmpty()
        || (docket.inquiry != null && docket.answered.size() < 2)) {
      return;
    }
    docket.answered.values().forEach(chunks::preload);
    Both<Iterator<byte[]>> answers =
        Both.of(side ->
            docket.answered.getOrDefault(side, List.of()).stream()
                .map(id -> chunks.find(id).orElseThrow().content)
                .toList()
                .iterator());
    Both<Answer.Measured> measured =
        found.map(row -> Json.read(row.orElseThrow().document, Answer.Measured.class));
    Step step;
    try {
      var judge =
          new Judge(
              run.run(), run.plan(), measured.map(Answer.Measured::measurement), Budget.TOPICS);
      step = docket.inquiry == null ? judge.open() : judge.resume(docket.inquiry, answers);
    } catch (RuntimeException e) {
      LOG.errorf(
          Problem.of(e).getCause(),
          "cannot judge run %s: %s",
          run.run().id(),
          Problem.of(e).failure().reason());
      step = new Step.Decided(run.run().failed(Problem.of(e).failure()));
    }
    close(run.lane(), docket);
    switch (step) {
      case Step.Ask ask -> ask(docket, run, ask);
      case Step.Decided(Verdict verdict) ->
          pronounce(
              run.lane(),
              docket,
              verdict.costing(
                  Both.of(side -> measured.get(side).cost().plus(docket.looks.get(side)))));
    }
  }

  private void ask(Docket docket, Notice.Opened run, Step.Ask ask) {
    docket.open = run;
    docket.inquiry = ask.inquiry();
    docket.step++;
    for (Side side : Side.values()) {
      Look look = ask.looks().get(side);
      if (look.asksNothing()) {
        docket.answered.put(side, List.of());
      } else {
        var slice = new Task.Batched(run.lane(), run.sequences().get(side));
        tx.send(
            Topics.PROGRESS,
            run.run().check(),
            Ids.of(slice.id(), Integer.toString(docket.step)),
            new Progress.LookCloser(
                new Task.Examine(
                    side, run.plan().scan(side, false), slice, run.run().id(), docket.step, look)));
      }
    }
  }

  private void pronounce(Lane lane, Docket docket, Verdict verdict) {
    docket.judged = verdict.id();
    tx.send(Topics.VERDICTS, verdict.check(), verdict.id(), verdict);
    tx.send(
        Topics.PROGRESS,
        verdict.check(),
        Ids.of(verdict.id()),
        new Progress.Judged(lane, verdict.id()));
    tx.afterCommit(
        () -> meters.counter("lockstep.verdicts", "status", verdict.status().label()).increment());
  }

  /** Clears the run, and the answers that were gathered for it. */
  private void close(Lane lane, Docket docket) {
    if (docket.inquiry != null) {
      chunks.select("from ComparatorChunk where lane = ?1", lane.id()).forEach(chunks::remove);
    }
    docket.open = null;
    docket.inquiry = null;
    docket.answered.clear();
  }
}
