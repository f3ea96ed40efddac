package dev.sluice.catalog;

import static dev.sluice.access.Privilege.CREATE_CATALOG;
import static dev.sluice.access.Privilege.MANAGE;
import static dev.sluice.access.Privilege.MODIFY;
import static dev.sluice.access.Privilege.READ_FILES;
import static dev.sluice.access.Privilege.SELECT;
import static dev.sluice.access.Privilege.USE_CATALOG;
import static dev.sluice.access.Privilege.USE_SCHEMA;
import static dev.sluice.testing.Refusals.assertFails;
import static dev.sluice.testing.SampleTables.unusedLocation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.ListTables;
import dev.sluice.access.DeltaAction.WriteTable;
import dev.sluice.access.Grant;
import dev.sluice.access.NamespaceAction.DeleteNamespace;
import dev.sluice.access.NamespaceAction.ListNamespaces;
import dev.sluice.access.Permit;
import dev.sluice.access.Principal;
import dev.sluice.access.Principal.Role;
import dev.sluice.access.Privilege;
import dev.sluice.access.Scope;
import dev.sluice.access.ScopeResolver;
import dev.sluice.access.Securable;
import dev.sluice.access.Securable.Kind;
import dev.sluice.access.Target;
import dev.sluice.access.Target.CatalogName;
import dev.sluice.access.Target.CoverOf;
import dev.sluice.access.Target.CredentialName;
import dev.sluice.access.Target.ExternalLocationName;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.StoragePath;
import dev.sluice.access.Target.TableAt;
import dev.sluice.access.Target.TableId;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.TokenHash;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.ExportMark;
import dev.sluice.model.Location;
import dev.sluice.model.TableState;
import dev.sluice.model.TableStatus;
import dev.sluice.testing.Race;
import dev.sluice.testing.SampleTables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The half of {@link DeltaBackendContract} that tests what {@link ScopeResolver} promises. */
public abstract class ScopeResolverContract {
    DeltaBackend backend;
    BackendFixture fixture;
    BackendClient client;
    CatalogName catalog;
    SchemaName schema;

    private final String ann = uniqueName("ann");
    private final String team = uniqueName("team");

    protected abstract DeltaBackend backend();

    /** Called once for each test. */
    protected abstract BackendFixture fixture();

    @BeforeEach
    public void createSchema() {
        backend = backend();
        fixture = fixture();
        client = new BackendClient(backend);
        catalog = new CatalogName(uniqueName("Catalog"));
        client.addNamespace(Target.METASTORE, catalog.catalog(), null);
        schema = client.addSchema(catalog, "Sales");
    }

    @AfterEach
    public void cleanUp() {
        fixture.cleanUp();
    }

    @Test
    public void resolvesAsMuchOfANameAsExistsInAnyCase() {
        TableState table = client.addExternal(schema, "Orders", unusedLocation());

        Scope whole = client.resolve(catalog.schema("SALES").table("orders"));
        assertThat(whole.table()).isEqualTo(table);
        assertThat(whole.fullName(Kind.TABLE)).isEqualTo(catalog + ".Sales.Orders");
        assertThat(client.resolve(schema.table("a\0b")).leaf().kind()).isEqualTo(Kind.SCHEMA);
        assertThat(client.resolve(catalog.schema("none").table("orders")).leaf().kind())
                .isEqualTo(Kind.CATALOG);
        assertThat(client.resolve(new TableName("", "sales", "orders")).securables())
                .isEmpty();
    }

    @Test
    public void aStagedTableHasAnIdAndALocationButNoName() {
        TableState staged = client.stage(schema, "orders");

        assertThat(client.load(new TableId(staged.id(), TableStatus.STAGED))).isEqualTo(staged);
        assertThat(client.load(new TableAt(schema, staged.location()))).isEqualTo(staged);
        assertThat(client.load(new StoragePath(staged.location().child("part"))))
                .isEqualTo(staged);
        assertThat(client.load(new TableAt(client.addSchema(catalog, "other"), staged.location())))
                .isNull();
        assertThat(client.load(TableId.active(staged.id()))).isNull();
        assertThat(client.load(schema.table("orders"))).isNull();
    }

    @Test
    public void aPathResolvesToItsTableOrElseToItsExternalLocation() {
        Location url = unusedLocation();
        String name = uniqueName("landing");
        fixture.addExternalLocation(name, url);
        TableState table = client.addExternal(schema, "orders", url.child("orders"));
        Securable location = client.resolve(new ExternalLocationName(name.toUpperCase(Locale.ROOT)))
                .get(Kind.EXTERNAL_LOCATION);

        assertThat(location.name()).isEqualTo(name);
        assertThat(client.resolve(new StoragePath(url.child("other"))).securables())
                .containsExactly(location);
        assertThat(client.resolve(new StoragePath(table.location().child("part")))
                        .securables())
                .map(Securable::kind)
                .containsExactly(Kind.CATALOG, Kind.SCHEMA, Kind.TABLE);
        assertThat(client.resolve(new CoverOf(table.location())).securables()).containsExactly(location);
        assertThat(client.resolve(new CoverOf(unusedLocation())).securables()).isEmpty();
    }

    @Test
    public void aKnownCallerIsTakenAsItIs() {
        addAnn();
        grant(catalog, Kind.CATALOG, ann, USE_CATALOG);
        Principal known = new Principal(ann, Set.of(), Role.UNRESTRICTED);

        Scope scope = backend.resolve(new Caller.Known(known), catalog);

        assertThat(scope.principal()).isEqualTo(known);
        assertThat(scope.grants()).isEmpty();
    }

    @Test
    public void aTokenIdentifiesItsOwner() {
        String root = uniqueName("root");
        fixture.addPrincipal(root, List.of(), true);

        assertThat(identify(addAnn())).isEqualTo(new Principal(ann, Set.of(team), Role.USER));
        assertThat(identify(addToken(root, UUID.randomUUID(), null)))
                .isEqualTo(new Principal(root, Set.of(), Role.ADMINISTRATOR));
    }

    @Test
    public void anUnknownOrExpiredTokenIsRefused() {
        addAnn();
        long now = System.currentTimeMillis();
        long hour = Duration.ofHours(1).toMillis();

        assertThat(identify(addToken(ann, UUID.randomUUID(), now + hour)).name())
                .isEqualTo(ann);
        assertUnauthenticated(addToken(ann, UUID.randomUUID(), now - hour));
        assertUnauthenticated(new Caller.Token(TokenHash.of(uniqueName("unknown"))));
    }

    @Test
    public void aRevokedTokenIsRefusedAtOnce() {
        Caller kept = addAnn();
        UUID id = UUID.randomUUID();
        Caller revoked = addToken(ann, id, null);
        assertThat(identify(revoked).name()).isEqualTo(ann);

        fixture.revokeToken(ann, id);

        assertUnauthenticated(revoked);
        assertThat(identify(kept).name()).isEqualTo(ann);
    }

    @Test
    public void aDisabledPrincipalIsRefusedAtOnce() {
        Caller.Outside outsider = outsider(uniqueName("bob"));
        for (Caller caller : List.of(addAnn(), outsider)) {
            fixture.disablePrincipal(identify(caller).name());

            assertUnauthenticated(caller);
        }
    }

    @Test
    public void aNamedCallerHasThePrincipalsCurrentRights() {
        Caller named = new Caller.Named(ann);
        if (!fixture.isAuthenticationOn()) {
            assertThat(identify(named)).isEqualTo(new Principal(ann, Set.of(), Role.UNRESTRICTED));
            return;
        }
        assertUnauthenticated(named);
        addAnn();
        Grant held = grant(catalog, Kind.CATALOG, team, USE_CATALOG);
        assertThat(identify(named)).isEqualTo(new Principal(ann, Set.of(team), Role.USER));
        assertThat(backend.resolve(named, catalog).grants()).containsExactly(held);
        fixture.disablePrincipal(ann);
        assertUnauthenticated(named);
    }

    @Test
    public void anOutsideUserIsEnrolledOnceAndKeepsItsName() {
        Caller.Outside first = outsider(ann, team);
        Principal enrolled = new Principal(ann, Set.of(team), Role.USER);

        assertThat(Race.run(8, request -> identify(first))).containsOnly(enrolled);
        assertThat(identify(new Caller.Outside(first.issuer(), first.subject(), uniqueName("renamed"), first.groups())))
                .isEqualTo(enrolled);
    }

    @Test
    public void anOutsideUserHasTheGroupsOfItsLatestToken() {
        Caller.Outside first = outsider(ann, team);
        Grant held = grant(catalog, Kind.CATALOG, team, USE_CATALOG);
        assertThat(backend.resolve(first, catalog).grants()).containsExactly(held);
        String otherTeam = uniqueName("other");

        Scope later =
                backend.resolve(new Caller.Outside(first.issuer(), first.subject(), ann, List.of(otherTeam)), catalog);

        assertThat(later.principal().groups()).containsExactly(otherTeam);
        assertThat(later.grants()).isEmpty();
        if (fixture.isAuthenticationOn()) {
            assertThat(identify(new Caller.Named(ann)).groups()).containsExactly(otherTeam);
        }
    }

    @Test
    public void anOutsideUserCannotPassForAnotherPrincipal() {
        addAnn();
        Caller.Outside bob = outsider(uniqueName("bob"), ann);

        assertThat(identify(bob).groups()).isEmpty();
        assertUnauthenticated(outsider(ann));
        assertUnauthenticated(outsider(team));
        assertUnauthenticated(new Caller.Outside("https://other.example", bob.subject(), bob.name(), List.of()));
    }

    @Test
    public void aScopeHoldsTheCallersGrantsOnEveryLevelAndNobodyElses() {
        Caller caller = addAnn();
        TableName name = client.addManaged(schema, "orders");
        List<Grant> held = List.of(
                grant(Target.METASTORE, Kind.METASTORE, ann, CREATE_CATALOG),
                grant(catalog, Kind.CATALOG, team, USE_CATALOG),
                grant(schema, Kind.SCHEMA, ann, USE_SCHEMA),
                grant(name, Kind.TABLE, team, SELECT));
        grant(name, Kind.TABLE, uniqueName("others"), MODIFY);

        for (Target target : waysToName(name)) {
            assertThat(backend.resolve(caller, target).grants())
                    .as("by %s", target)
                    .containsExactlyInAnyOrderElementsOf(held);
        }
    }

    @Test
    public void aScopeHoldsTheGrantsOnACredentialOrAnExternalLocation() {
        Caller caller = addAnn();
        Location url = unusedLocation();
        CredentialName credential = new CredentialName(uniqueName("role"));
        ExternalLocationName location = new ExternalLocationName(uniqueName("landing"));
        fixture.addStorageCredential(credential.name());
        fixture.addExternalLocation(location.name(), url);
        Grant onCredential = grant(credential, Kind.STORAGE_CREDENTIAL, ann, MANAGE);
        Grant onLocation = grant(location, Kind.EXTERNAL_LOCATION, team, READ_FILES);

        assertThat(backend.resolve(caller, credential).grants()).containsExactly(onCredential);
        for (Target target : List.of(location, new CoverOf(url), new StoragePath(url.child("file")))) {
            assertThat(backend.resolve(caller, target).grants())
                    .as("by %s", target)
                    .containsExactly(onLocation);
        }
    }

    @Test
    public void aRevokedGrantIsGoneAtOnce() {
        Caller caller = addAnn();
        Grant held = grant(schema, Kind.SCHEMA, ann, SELECT);
        assertThat(backend.resolve(caller, schema).grants()).containsExactly(held);

        fixture.setGrant(schema, Kind.SCHEMA, ann, SELECT, false);

        assertThat(backend.resolve(caller, schema).grants()).isEmpty();
    }

    @Test
    public void eachEntryOfAListingHoldsItsGrantsAndItsParents() {
        BackendClient asAnn = new BackendClient(backend, addAnn());
        Grant onCatalog = grant(catalog, Kind.CATALOG, ann, USE_CATALOG);
        Grant onSchema = grant(schema, Kind.SCHEMA, team, USE_SCHEMA);
        Grant onTable = grant(client.addManaged(schema, "orders"), Kind.TABLE, team, SELECT);

        assertThat(backend.listTables(asAnn.permit(new ListTables(schema)), "", 1)
                        .get(0)
                        .grants())
                .containsExactlyInAnyOrder(onCatalog, onSchema, onTable);
        assertThat(backend.listNamespaces(asAnn.permit(new ListNamespaces(catalog)), "", 1)
                        .get(0)
                        .scope()
                        .grants())
                .containsExactlyInAnyOrder(onCatalog, onSchema);
    }

    @Test
    public void theHooksRevisionIsNewAfterEveryChangeToAHookFile() {
        List<Long> revisions = new ArrayList<>(List.of(client.resolve(catalog).hooksRevision()));
        List<Runnable> changes = List.of(
                () -> fixture.saveHookFile(catalog, "check"),
                () -> fixture.saveHookFile(catalog, "check"),
                () -> fixture.deleteHookFile(catalog, "check"));

        for (Runnable change : changes) {
            change.run();
            revisions.add(client.resolve(catalog).hooksRevision());
        }

        assertThat(revisions).startsWith(0L).doesNotHaveDuplicates();
    }

    @Test
    public void everyScopeThatAHookCanSeeHoldsTheHooksRevision() {
        TableName name = client.addManaged(schema, "orders");
        fixture.saveHookFile(catalog, "check");
        List<Scope> scopes =
                new ArrayList<>(backend.tablesUnder(client.permit(new DeleteNamespace(catalog, true)), null, 1));
        scopes.add(client.resolve(schema));
        waysToName(name).forEach(target -> scopes.add(client.resolve(target)));

        assertThat(scopes)
                .map(Scope::hooksRevision)
                .containsOnly(client.resolve(catalog).hooksRevision())
                .doesNotContain(0L);
    }

    @Test
    public void aTableCarriesAMarkForEachExportThatIsNotBeingRemoved() {
        TableName table = client.addManaged(schema, "orders");
        UUID following = UUID.randomUUID();
        UUID pinned = UUID.randomUUID();
        fixture.addExport(table, following, unusedLocation(), null);
        fixture.addExport(table, pinned, unusedLocation(), 0L);
        assertThat(client.load(table).log().exports())
                .containsExactlyInAnyOrder(new ExportMark(following, false, null), new ExportMark(pinned, true, null));

        fixture.advanceExport(following, 0);
        fixture.beginExportRemoval(table, pinned);

        assertThat(client.load(table).log().exports()).containsExactly(new ExportMark(following, false, 0L));
    }

    @Test
    public void aSwapLeavesExportMarksAloneAndIsLostToANewExport() {
        TableName table = client.addManaged(schema, "orders");
        UUID export = UUID.randomUUID();
        Permit<WriteTable> unaware = client.writing(table);
        fixture.addExport(table, export, unusedLocation(), null);
        Permit<WriteTable> aware = client.writing(table);
        fixture.advanceExport(export, 0);

        assertThat(backend.swap(unaware, SampleTables.nextCommit(unaware.table()), List.of()))
                .isFalse();
        assertThat(backend.swap(aware, SampleTables.nextCommit(aware.table()), List.of()))
                .isTrue();

        assertThat(client.load(table).log().exports()).containsExactly(new ExportMark(export, false, 0L));
    }

    /** Makes Ann a member of the team, and returns the bearer of her token. */
    private Caller addAnn() {
        fixture.addPrincipal(ann, List.of(team), false);
        return addToken(ann, UUID.randomUUID(), null);
    }

    private Caller addToken(String principal, UUID id, Long expiresAt) {
        TokenHash hash = TokenHash.of(id.toString());
        fixture.addToken(principal, id, hash, expiresAt);
        return new Caller.Token(hash);
    }

    private static String uniqueName(String prefix) {
        return prefix + "_" + UUID.randomUUID();
    }

    private static Caller.Outside outsider(String name, String... groups) {
        return new Caller.Outside("https://issuer.example", uniqueName("subject"), name, List.of(groups));
    }

    private Grant grant(Target target, Kind kind, String grantee, Privilege privilege) {
        fixture.setGrant(target, kind, grantee, privilege, true);
        return new Grant(client.resolve(target).get(kind).id(), privilege);
    }

    private List<Target> waysToName(TableName name) {
        TableState table = client.load(name);
        return List.of(
                name,
                TableId.active(table.id()),
                new TableAt(schema, table.location()),
                new StoragePath(table.location()));
    }

    private Principal identify(Caller caller) {
        return backend.resolve(caller, Target.METASTORE).principal();
    }

    private void assertUnauthenticated(Caller caller) {
        for (Target target :
                List.of(Target.METASTORE, schema, schema.table("missing"), new CoverOf(unusedLocation()))) {
            assertFails(ErrorKind.UNAUTHENTICATED, () -> backend.resolve(caller, target));
        }
    }
}
