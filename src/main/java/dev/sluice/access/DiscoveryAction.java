package dev.sluice.access;

import dev.sluice.access.Securable.Kind;

/** What a caller can ask across many objects. */
public sealed interface DiscoveryAction extends Action, Action.Read {
    /** The events of an object and of all that is in it. The metastore's are all events. */
    record ReadEvents(Target target, Kind kind) implements DiscoveryAction {
        @Override
        public Rule rule() {
            return Rules.inspect(kind);
        }
    }

    /** Each result also needs the action that reads it. */
    record Search(Target.Metastore target) implements DiscoveryAction {
        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    /** Lists what has changed lately, and what needs attention. Each entry also needs the action that reads it. */
    record ReadOverview(Target.Metastore target) implements DiscoveryAction {
        @Override
        public Rule rule() {
            return Rules.ANYONE;
        }
    }

    /** Looks for Delta tables under a folder, which is open to those who could register them. */
    record FindDeltaTables(Target.CoverOf target) implements DiscoveryAction {
        @Override
        public Rule rule() {
            return new StorageAction.PlaceExternalTable(target).rule();
        }
    }
}
