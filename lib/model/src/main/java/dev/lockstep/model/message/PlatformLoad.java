package dev.lockstep.model.message;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What Lockstep is taking from a platform.
 *
 * @param spentMillis of today's budget; null if it has none
 * @param tasks those that run or are deferred, the most urgent first; perhaps not all
 */
public record PlatformLoad(
    String platform,
    boolean paused,
    int concurrency,
    long queued,
    long deferred,
    @Nullable Long spentMillis,
    @Nullable Long budgetMillis,
    List<Activity.Step> tasks) {}
