package dev.sluice.hooks.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.HookAction.ManageHooks;
import dev.sluice.access.Permit;
import dev.sluice.access.Principal;
import dev.sluice.access.Scope;
import dev.sluice.access.Securable;
import dev.sluice.hooks.TestHooks;
import dev.sluice.model.Stamp;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** What hooks cost a request: when a catalog's files are read. */
class DefinitionsTest {
    private final Securable catalog = new Securable(Securable.Kind.CATALOG, UUID.randomUUID(), "main", "admin");
    private int reads;
    private final Definitions definitions = new Definitions(new HookFileStore() {
        @Override
        public Snapshot read(Scope scope) {
            reads++;
            HookFile file = new HookFile(
                    HookFile.Kind.ACTION,
                    "at" + scope.hooksRevision(),
                    TestHooks.lua("pre-commit", "return"),
                    "admin",
                    0,
                    0);
            return new Snapshot(scope.hooksRevision(), List.of(file));
        }

        @Override
        public HookFile put(Permit<ManageHooks> permit, HookFile.Kind kind, String name, String source, Stamp stamp) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void delete(Permit<ManageHooks> permit, HookFile.Kind kind, String name) {
            throw new UnsupportedOperationException();
        }
    });

    @Test
    void filesAreReadOncePerRevisionAndNeverForACatalogWithoutAny() {
        assertThat(at(0)).isEmpty();
        assertThat(reads).isZero();
        assertThat(List.of(at(7), at(7), at(8), at(8)))
                .flatMap(found -> found)
                .containsExactly("at7", "at7", "at8", "at8");
        assertThat(reads).isEqualTo(2);
    }

    private List<String> at(long revision) {
        Principal admin = new Principal("admin", Set.of(), Principal.Role.ADMINISTRATOR);
        return definitions.inForce(new Scope(admin, Set.of(), List.of(catalog), null, revision)).stream()
                .map(Definition::name)
                .toList();
    }
}
