package dev.sluice.adoption;

import dev.sluice.log.read.ProtocolFeatures;
import dev.sluice.model.TableState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What an adoption, take-over or release did, or in a dry run would do.
 *
 * @param table as it is afterwards
 * @param changed false if the table was already as asked
 */
public record HandoverReport(TableState table, boolean changed, Changes changes, List<String> warnings) {
    /** What the new commit changes in the log. */
    public record Changes(
            Set<String> addedFeatures,
            Set<String> removedFeatures,
            Map<String, String> setProperties,
            Set<String> removedProperties) {
        static final Changes NONE = new Changes(Set.of(), Set.of(), Map.of(), Set.of());

        static Changes of(HandoverCommit commit) {
            Set<String> before = ProtocolFeatures.forWriters(commit.before().protocol());
            Set<String> after = ProtocolFeatures.forWriters(commit.protocol());
            Map<String, String> earlier = commit.before().properties();
            Map<String, String> set = new TreeMap<>(commit.properties());
            set.entrySet().removeAll(earlier.entrySet());
            return new Changes(
                    without(after, before),
                    without(before, after),
                    set,
                    without(earlier.keySet(), commit.properties().keySet()));
        }

        private static Set<String> without(Set<String> all, Set<String> others) {
            Set<String> rest = new TreeSet<>(all);
            rest.removeAll(others);
            return rest;
        }
    }

    static HandoverReport of(TableState after, HandoverCommit commit) {
        return new HandoverReport(after, true, Changes.of(commit), Warnings.about(after));
    }

    /** The log had the commit already. */
    static HandoverReport ofRecordOnly(TableState after) {
        return new HandoverReport(after, true, Changes.NONE, Warnings.about(after));
    }

    static HandoverReport unchanged(TableState table) {
        return new HandoverReport(table, false, Changes.NONE, List.of());
    }

    HandoverReport withWarnings(List<String> first) {
        return new HandoverReport(
                table,
                changed,
                changes,
                Stream.concat(first.stream(), warnings.stream()).toList());
    }
}
