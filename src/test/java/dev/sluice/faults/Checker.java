package dev.sluice.faults;

import dev.sluice.faults.History.Attempt;
import dev.sluice.faults.History.Listed;
import dev.sluice.faults.History.View;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Holds one table's history and outcome against the guarantees. It trusts nothing that the server says of itself. */
final class Checker {
    enum Breach {
        ACKNOWLEDGED_TWICE,
        ACKNOWLEDGED_BUT_MISSING,
        REFUSED_BUT_APPLIED,
        GAP_IN_VERSIONS,
        LOAD_WENT_BACK,
        LOAD_TORN,
        PUBLISHED_DIFFERS
    }

    record Violation(Breach breach, String evidence) {}

    private final History history;
    private final Outcome outcome;
    private final Map<String, List<Attempt>> attemptsByFile;
    private final List<Violation> violations = new ArrayList<>();

    private Checker(History history, Outcome outcome) {
        this.history = history;
        this.outcome = outcome;
        this.attemptsByFile = history.attempts.stream().collect(Collectors.groupingBy(Attempt::file));
    }

    static List<Violation> check(History history, Outcome outcome) {
        Checker checker = new Checker(history, outcome);
        checker.checkAcknowledgements();
        checker.checkRatified();
        checker.checkViewsAdvance();
        checker.checkViewsAreWhole();
        checker.checkPublished();
        return checker.violations;
    }

    /**
     * What still holds when the database has gone back and been recovered. A version that was acknowledged but not yet
     * published may be lost or go to another writer. Every other one has one winner, and is in the log.
     */
    static List<Violation> checkRecovery(History history, Map<Long, String> publishedAtLoss, Outcome outcome) {
        Checker checker = new Checker(history, outcome);
        checker.checkPublishedSurvive(publishedAtLoss);
        checker.checkLastWinnersArePublished();
        return checker.violations;
    }

    private void checkPublishedSurvive(Map<Long, String> publishedAtLoss) {
        publishedAtLoss.forEach((version, file) ->
                require(file.equals(outcome.published().get(version)), Breach.PUBLISHED_DIFFERS, version));
        for (Attempt attempt : history.attempts) {
            String published = publishedAtLoss.get(attempt.version());
            if (attempt.file().equals(published)) {
                require(attempt.status() != 409, Breach.REFUSED_BUT_APPLIED, attempt);
            } else if (published != null) {
                require(!attempt.acknowledged(), Breach.ACKNOWLEDGED_TWICE, attempt);
            }
        }
    }

    private void checkLastWinnersArePublished() {
        Map<Long, String> winners = new HashMap<>();
        history.attempts.stream()
                .filter(Attempt::acknowledged)
                .forEach(attempt -> winners.put(attempt.version(), attempt.file()));
        for (long version = 1; version <= outcome.ratified().lastKey(); version++) {
            String published = outcome.published().get(version);
            require(
                    published != null && published.equals(winners.get(version)),
                    Breach.ACKNOWLEDGED_BUT_MISSING,
                    version);
        }
    }

    private void checkAcknowledgements() {
        Map<Long, String> winners = new HashMap<>();
        history.attempts.stream().filter(Attempt::acknowledged).forEach(attempt -> {
            String winner = winners.computeIfAbsent(attempt.version(), version -> attempt.file());
            require(winner.equals(attempt.file()), Breach.ACKNOWLEDGED_TWICE, attempt);
            require(
                    attempt.file().equals(outcome.ratified().get(attempt.version())),
                    Breach.ACKNOWLEDGED_BUT_MISSING,
                    attempt);
        });
    }

    /** A 4xx speaks for one sending alone, except a 409: on that, a writer commits the same data again. */
    private void checkRatified() {
        outcome.ratified().forEach((version, file) -> {
            List<Attempt> attempts = attemptsByFile.getOrDefault(file, List.of());
            boolean refused = attempts.stream().allMatch(Attempt::refused)
                    || attempts.stream().anyMatch(attempt -> attempt.status() == 409);
            require(!refused, Breach.REFUSED_BUT_APPLIED, Map.entry(file, attempts));
            require(version == 1 || outcome.ratified().containsKey(version - 1), Breach.GAP_IN_VERSIONS, version);
        });
    }

    /** No view is older than one that anybody had got, from either replica, before it was asked for. */
    private void checkViewsAdvance() {
        NavigableMap<Long, Long> newestSeenBy = new TreeMap<>(Map.of(Long.MIN_VALUE, 0L));
        history.views.stream()
                .sorted(Comparator.comparingLong(View::answeredAt))
                .forEach(view -> newestSeenBy.put(
                        view.answeredAt(),
                        Math.max(view.latest(), newestSeenBy.lastEntry().getValue())));
        for (View view : history.views) {
            require(view.latest() >= newestSeenBy.lowerEntry(view.askedAt()).getValue(), Breach.LOAD_WENT_BACK, view);
        }
    }

    /** A view lists ratified commits, newest first from its version down, and has the metadata of that very version. */
    private void checkViewsAreWhole() {
        NavigableMap<Long, String> marks = new TreeMap<>();
        marks.put(0L, null);
        history.attempts.stream()
                .filter(attempt -> attempt.mark() != null
                        && attempt.file().equals(outcome.ratified().get(attempt.version())))
                .forEach(attempt -> marks.put(attempt.version(), attempt.mark()));
        for (View view : history.views) {
            long version = view.latest();
            boolean whole = (version == 0 || outcome.ratified().containsKey(version))
                    && Objects.equals(view.mark(), marks.floorEntry(version).getValue());
            for (Listed listed : view.unpublished()) {
                whole &= listed.version() == version
                        && listed.file().equals(outcome.ratified().get(version));
                version--;
            }
            require(whole, Breach.LOAD_TORN, view);
        }
    }

    private void checkPublished() {
        Set<Long> versions = new TreeSet<>(outcome.ratified().keySet());
        versions.addAll(outcome.published().keySet());
        for (long version : versions) {
            require(
                    Objects.equals(
                            outcome.published().get(version), outcome.ratified().get(version)),
                    Breach.PUBLISHED_DIFFERS,
                    version);
        }
    }

    private void require(boolean holds, Breach breach, Object evidence) {
        if (!holds) {
            violations.add(new Violation(breach, evidence.toString()));
        }
    }
}
