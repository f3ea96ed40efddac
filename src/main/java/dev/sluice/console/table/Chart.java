package dev.sluice.console.table;

import dev.sluice.console.page.Formats;
import dev.sluice.history.TableVersion;
import dev.sluice.maintenance.run.FileCount;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A bar chart, oldest on the left. A bar's height is in hundredths of the highest. */
public record Chart(String title, String top, String from, String to, List<Bar> bars) {
    private static final int PERIODS = 24;

    public record Bar(int top, int height, String label) {}

    private record Point(String name, long value) {}

    /** Room is left after a few bars, so that they are no wider than many. */
    public String viewBox() {
        return "0 0 " + Math.max(bars.size(), PERIODS / 2) + " 100";
    }

    /** The log gives each version's change, so files and size are worked back from the present. Versions come newest first. */
    static List<Chart> of(List<TableVersion> versions, FileCount present) {
        if (versions.isEmpty()) {
            return List.of();
        }
        return List.of(
                chart("Commits", commits(versions), Formats::grouped),
                chart(
                        "Files",
                        workedBack(versions, present.files(), version -> version.filesAdded() - version.filesRemoved()),
                        Formats::grouped),
                chart("Size", workedBack(versions, present.bytes(), TableVersion::growth), Formats::bytes));
    }

    private static List<Point> commits(List<TableVersion> versions) {
        LongSummaryStatistics times =
                versions.stream().mapToLong(TableVersion::time).summaryStatistics();
        long period = Math.max(Duration.ofMinutes(1).toMillis(), (times.getMax() - times.getMin()) / PERIODS + 1);
        long start = times.getMax() + 1 - PERIODS * period;
        return LongStream.range(0, PERIODS)
                .mapToObj(index -> new Point(
                        Formats.utc(start + (index + 1) * period - 1),
                        versions.stream()
                                .filter(version -> (version.time() - start) / period == index)
                                .count()))
                .toList();
    }

    /** It ends where the log does not say how much a version changed. */
    private static List<Point> workedBack(
            List<TableVersion> versions, long present, Function<TableVersion, @Nullable Long> change) {
        Deque<Point> points = new ArrayDeque<>();
        long value = present;
        for (TableVersion version : versions) {
            points.addFirst(new Point("Version " + version.version(), value));
            Long step = change.apply(version);
            if (step == null || step > value) {
                break;
            }
            value -= step;
        }
        return List.copyOf(points);
    }

    private static Chart chart(String title, List<Point> points, LongFunction<String> format) {
        long most = points.stream().mapToLong(Point::value).max().orElse(0);
        List<Bar> bars = points.stream()
                .map(point -> {
                    int height = (int) Math.ceil(100.0 * point.value() / Math.max(most, 1));
                    return new Bar(100 - height, height, point.name() + ": " + format.apply(point.value()));
                })
                .toList();
        return new Chart(
                title,
                format.apply(most),
                points.get(0).name(),
                points.get(points.size() - 1).name(),
                bars);
    }
}
