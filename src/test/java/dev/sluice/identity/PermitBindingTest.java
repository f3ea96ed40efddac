package dev.sluice.identity;

import static dev.sluice.testing.Json.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.DeleteTable;
import dev.sluice.access.DeltaAction.RenameTable;
import dev.sluice.access.Gate;
import dev.sluice.access.GrantAction.Change;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Permit;
import dev.sluice.access.Privilege;
import dev.sluice.access.Securable;
import dev.sluice.access.Target.TableName;
import dev.sluice.access.TokenHash;
import dev.sluice.catalog.DeltaBackend;
import dev.sluice.catalog.TableDrop;
import dev.sluice.catalog.commit.CommitCoordinator;
import dev.sluice.model.MapEdit;
import dev.sluice.model.MetadataEdit;
import dev.sluice.model.Name;
import dev.sluice.model.TableChange;
import dev.sluice.model.TableState;
import dev.sluice.model.TableUpdate;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestTable;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import jakarta.inject.Inject;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user is allowed to write one table. Between that decision and the write, another table takes its name. */
@QuarkusTest
@TestProfile(Authenticated.class)
class PermitBindingTest {
    private final Api admin = Authenticated.admin();

    @Inject
    Gate gate;

    @Inject
    DeltaBackend backend;

    @Inject
    GrantStore grants;

    @Inject
    CommitCoordinator coordinator;

    @Inject
    Clock clock;

    private TestSchema schema;
    private TableName name;
    private TestUser user;
    private Caller caller;

    @BeforeEach
    void createTheUsersTable() {
        schema = admin.newSchema();
        user = TestUser.create(admin)
                .reaching(schema, "CREATE TABLE")
                .owning("table", schema.managedTable("orders").fullName());
        name = new TableName(schema.catalog(), schema.name(), "orders");
        caller = new Caller.Token(TokenHash.of(user.token()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUpdateGoesBackToTheGate(boolean byRename) {
        AtomicReference<JsonNode> usurper = new AtomicReference<>();
        assertThatThrownBy(() -> coordinator.update(caller, name, permit -> {
                    usurper.set(ok(usurp(byRename).load()));
                    MetadataEdit edit = new MetadataEdit(
                            null, null, new MetadataEdit.Comment("mine"), MapEdit.none(), null, MapEdit.none());
                    TableState seen = permit.table();
                    return new TableUpdate(seen.id(), null, edit, null, null, null, null);
                }))
                .hasMessageContaining("needs MODIFY");
        assertThat(ok(schema.table("orders").load())).isEqualTo(usurper.get());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRenameAndADropChangeNothing(boolean byRename) {
        Permit<RenameTable> rename = gate.admit(caller, new RenameTable(name, new Name("mine")));
        Permit<DeleteTable> drop = gate.admit(caller, new DeleteTable(name));
        ManagedTable usurper = usurp(byRename);

        TableState seen = rename.table();
        TableState renamed = seen.renamed(rename.action().newName(), rename.stamp(clock));
        assertThat(backend.swap(rename, new TableChange(seen, renamed, null), List.of()))
                .isFalse();
        assertThat(backend.drop(
                        drop, new TableDrop(seen.id(), seen.revision(), name.toString(), drop.stamp(clock), List.of())))
                .isFalse();
        assertThat(schema.table("orders").id()).isEqualTo(usurper.id());
    }

    @Test
    void aGrantLandsOnTheTableThatWasDecidedOn() {
        TestUser friend = TestUser.create(admin).reaching(schema);
        Change select = new Change(new Grantee(friend.name()), Privilege.SELECT, true);
        Permit<ChangeGrants> permit =
                gate.admit(caller, new ChangeGrants(name, Securable.Kind.TABLE, List.of(select), null));
        ManagedTable usurper = usurp(true);

        grants.change(permit, permit.stamp(clock));
        usurper.via(friend.api()).load().then().statusCode(403);
        ok(schema.via(friend.api()).table("renamed").load());
    }

    private ManagedTable usurp(boolean byRename) {
        TestTable original = schema.table("orders");
        (byRename ? original.rename("renamed") : original.delete()).then().statusCode(204);
        return schema.managedTable("orders");
    }
}
