package dev.lockstep.coordinator;

import dev.lockstep.messaging.store.Rows;
import dev.lockstep.messaging.store.Tx;
import dev.lockstep.model.Ids;
import dev.lockstep.model.config.Check;
import dev.lockstep.model.config.CheckPattern;
import dev.lockstep.model.config.CheckSet;
import dev.lockstep.model.message.Lane;
import dev.lockstep.model.profile.ProfileSpec;
import dev.lockstep.model.time.Schedule;
import dev.lockstep.model.verdict.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Acts on the checks' schedules and due times. Each has a stored mark of how far it has been acted
 * on, and transactions take turns, so a time is acted on once however many coordinators run, and
 * late if none did.
 */
final class Timetable {
  private static final String MARK = "clock.";

  /** After an outage, the last so many of a schedule's missed times are made up for. */
  private static final int MOST_MISSED = 100;

  /** What is to be done at a schedule's times. */
  private static final class Entry {
    final List<Check> runs = new ArrayList<>();
    final List<Check> dues = new ArrayList<>();
    final List<ProfileSpec> profiles = new ArrayList<>();
  }

  private final Map<Schedule, Entry> entries = new HashMap<>();
  private final Set<String> patterns;

  Timetable(CheckSet set) {
    patterns = set.patterns().stream().map(it -> it.like().name()).collect(Collectors.toSet());
    Stream.concat(set.checks().stream(), set.patterns().stream().map(CheckPattern::like))
        .forEach(check -> {
          Optional.ofNullable(check.terms().schedule()).ifPresent(it -> entry(it).runs.add(check));
          Optional.ofNullable(check.terms().due()).ifPresent(it -> entry(it).dues.add(check));
        });
    set.profileSchedules().forEach((profile, schedule) -> entry(schedule).profiles.add(profile));
  }

  void act(Turn turn) {
    Rows<SettingRow> marks = turn.tx.rows(SettingRow.class);
    marks.preload(entries.keySet().stream().map(Timetable::id).toList());
    Instant now = turn.tx.now();
    entries.forEach((schedule, entry) -> {
      Optional<Instant> mark = marks.find(id(schedule)).map(row -> Instant.parse(row.value));
      boolean come = mark.flatMap(schedule::after).filter(time -> !time.isAfter(now)).isPresent();
      List<Instant> times =
          !come
              ? List.of()
              : Stream.iterate(
                      schedule.before(now.plusNanos(1)),
                      time -> time.filter(mark.orElseThrow()::isBefore).isPresent(),
                      time -> time.flatMap(schedule::before))
                  .limit(MOST_MISSED)
                  .map(Optional::orElseThrow)
                  .toList()
                  .reversed();
      if (mark.isEmpty() || !times.isEmpty()) {
        marks.put(new SettingRow(id(schedule), now.toString()));
      }
      if (!times.isEmpty()) {
        fire(turn, schedule, entry, times);
      }
    });
  }

  /** A schedule that comes back must not make up for the time that it was away. */
  void forgetOthers(Tx tx) {
    Rows<SettingRow> marks = tx.rows(SettingRow.class);
    Set<String> kept = entries.keySet().stream().map(Timetable::id).collect(Collectors.toSet());
    marks.select("from CoordinatorSetting where id like ?1", MARK + "%").stream()
        .filter(row -> !kept.contains(row.id))
        .forEach(marks::remove);
  }

  private void fire(Turn turn, Schedule schedule, Entry entry, List<Instant> times) {
    var launcher = new Launcher(turn);
    List<Check> runs = standingFor(turn, entry.runs);
    List<Check> dues = standingFor(turn, entry.dues);
    turn.preloadChecks(Stream.concat(runs.stream(), dues.stream()).map(Check::name));
    Instant before = schedule.before(times.getLast()).orElse(Instant.EPOCH);
    for (Optional<String> day : times.stream().map(schedule::slice).distinct().toList()) {
      String slice = day.orElse(null);
      turn.preloadLanes(
          Stream.concat(
              runs.stream().map(check -> Launcher.lane(check, slice, false)),
              dues.stream().map(check -> new Lane(check.name(), slice, 0))));
      dues.stream()
          .filter(check ->
              slice == null
                  || check.rules().slice() == null
                  || !check.rules().slice().precedes(slice))
          .forEach(check -> new Deadlines(turn).expect(check, slice, before));
      runs.stream()
          .filter(check -> launcher.obstacle(check, slice).isEmpty())
          .forEach(check ->
              launcher.startUnlessOpen(
                  check, Launcher.lane(check, slice, false), Trigger.SCHEDULE));
    }
    entry.profiles.forEach(profile -> launcher.profile(profile, true));
  }

  /** A pattern stands for those of its checks that have run. */
  private List<Check> standingFor(Turn turn, List<Check> stated) {
    Set<String> many =
        stated.stream().map(Check::name).filter(patterns::contains).collect(Collectors.toSet());
    Stream<Check> known =
        many.isEmpty()
            ? Stream.empty()
            : turn.knownChecks()
                .filter(check ->
                    check.shared()
                        && many.contains(
                            check.name().substring(0, check.name().indexOf(CheckPattern.SEPARATOR)))
                        && turn.state(check).hasRun());
    return Stream.concat(stated.stream().filter(check -> !many.contains(check.name())), known)
        .toList();
  }

  private Entry entry(Schedule schedule) {
    return entries.computeIfAbsent(schedule, _ -> new Entry());
  }

  private static String id(Schedule schedule) {
    return MARK + Ids.of(schedule.toString());
  }
}
