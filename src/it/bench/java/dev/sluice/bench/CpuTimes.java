package dev.sluice.bench;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stopwatch for the CPU time of the server, its database and this client. */
final class CpuTimes {
    /** Milliseconds, or NaN for a process that is not known. */
    record Spent(double server, double database, double client) {
        Spent per(int operations) {
            return new Spent(server / operations, database / operations, client / operations);
        }
    }

    private final Subject subject;
    private final Map<Long, Duration> atStart;

    CpuTimes(Subject subject) {
        this.subject = subject;
        atStart = Stream.of(subject.process(), subject.postmaster(), Optional.of(ProcessHandle.current()))
                .flatMap(Optional::stream)
                .flatMap(CpuTimes::family)
                .collect(Collectors.toMap(ProcessHandle::pid, CpuTimes::used, (same, process) -> same));
    }

    Spent spent() {
        return new Spent(
                subject.process().map(server -> since(family(server))).orElse(Double.NaN),
                subject.postmaster().map(database -> since(family(database))).orElse(Double.NaN),
                since(Stream.of(ProcessHandle.current())));
    }

    /** A process that has ended meanwhile is not counted. */
    private double since(Stream<ProcessHandle> processes) {
        return processes
                .map(process -> used(process).minus(atStart.getOrDefault(process.pid(), Duration.ZERO)))
                .filter(time -> !time.isNegative())
                .mapToLong(Duration::toMillis)
                .sum();
    }

    private static Stream<ProcessHandle> family(ProcessHandle parent) {
        return Stream.concat(Stream.of(parent), parent.children());
    }

    private static Duration used(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
