package dev.sluice.hooks.file;

import dev.sluice.access.HookAction.ManageHooks;
import dev.sluice.access.Permit;
import dev.sluice.access.Scope;
import dev.sluice.model.Stamp;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The port that keeps action files and scripts. Each write atomically changes {@link Scope#hooksRevision}. */
public interface HookFileStore {
    /** All of a catalog's files, in the order of their names, as they were at one revision. */
    record Snapshot(long revision, List<HookFile> files) {
        public Stream<HookFile> all(HookFile.Kind kind) {
            return files.stream().filter(file -> file.kind() == kind);
        }

        public Optional<HookFile> find(HookFile.Kind kind, String name) {
            return all(kind).filter(file -> file.name().equals(name)).findFirst();
        }

        public HookFile get(HookFile.Kind kind, String name) {
            return find(kind, name).orElseThrow(() -> kind.missing(name));
        }
    }

    /** The files of the scope's catalog. The scope must come from a permit. */
    Snapshot read(Scope scope);

    HookFile put(Permit<ManageHooks> permit, HookFile.Kind kind, String name, String source, Stamp stamp);

    void delete(Permit<ManageHooks> permit, HookFile.Kind kind, String name);
}
