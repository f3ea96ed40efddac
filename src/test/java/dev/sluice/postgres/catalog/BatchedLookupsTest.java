package dev.sluice.postgres.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.access.Caller;
import dev.sluice.access.Scope;
import dev.sluice.access.Target;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.TokenHash;
import dev.sluice.catalog.RequestBudget;
import dev.sluice.identity.AuthSettings;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Location;
import dev.sluice.postgres.cache.ScopeCache;
import dev.sluice.postgres.cache.StampReader;
import dev.sluice.postgres.identity.OutsidePrincipals;
import dev.sluice.postgres.sql.Database;
import dev.sluice.postgres.sql.Lookup;
import dev.sluice.postgres.sql.Lookup.Asked;
import dev.sluice.postgres.sql.NamedStatement;
import dev.sluice.postgres.sql.StatementBatcher;
import dev.sluice.postgres.sql.StatementBatchers;
import dev.sluice.telemetry.Tracing;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.Race;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import io.restassured.response.Response;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
@TestProfile(Authenticated.class)
class BatchedLookupsTest {
    private final Api admin = Authenticated.admin();

    @Inject
    RequestBudget budget;

    @Inject
    Database database;

    @Inject
    ScopeQueries scopes;

    @Inject
    StampReader stamps;

    @Inject
    Tracing tracing;

    @Inject
    OutsidePrincipals outsiders;

    @Inject
    AuthSettings settings;

    @Test
    void everyTargetAndCallerResolvesInAGroupAsItDoesAlone() {
        ManagedTable table = admin.newSchema().managedTable("Größe\"\\'");
        TestUser user = TestUser.create(admin, "readers").reaching(table.schema(), "SELECT");
        SchemaName schema =
                new SchemaName(table.schema().catalog(), table.schema().name());
        Location location = Location.parse(table.location());
        List<Target> targets = List.of(
                Target.METASTORE,
                new Target.CatalogName(schema.catalog()),
                schema,
                schema.table(table.name()),
                schema.table("absent"),
                Target.TableId.active(UUID.fromString(table.id())),
                new Target.TableAt(schema, location),
                new Target.StoragePath(location.child("a,b {c}")),
                new Target.CoverOf(location),
                new Target.CredentialName("absent"),
                new Target.ExternalLocationName("absent"));
        List<Caller> callers = List.of(
                Caller.SYSTEM,
                new Caller.Named(user.name()),
                new Caller.Token(TokenHash.of(user.token())),
                new Caller.Outside(
                        "https://issuer", user.name(), Api.uniqueName("outsider"), List.of("readers", "a,\"b")));
        CallerQueries inPairs = new CallerQueries(database, new InPairs(), outsiders, settings);

        for (Caller caller : callers) {
            for (Target target : targets) {
                Scope alone = scopes.resolve(caller, target);
                ScopeQueries grouped = new ScopeQueries(database, inPairs, budget, new ScopeCache(stamps));
                assertThat(grouped.resolve(caller, target))
                        .as("%s, %s", caller, target)
                        .isEqualTo(alone);
            }
        }
    }

    @Test
    void callersAtTheSameMomentEachGetTheirOwnTableAndVerdict() {
        TestSchema schema = admin.newSchema();
        List<ManagedTable> tables = IntStream.range(0, 4)
                .mapToObj(n -> schema.managedTable("t" + n))
                .toList();
        TestUser disabled = TestUser.create(admin).reaching(schema, "SELECT");
        disabled.disable();
        TestUser revoked = TestUser.create(admin).reaching(schema, "SELECT");
        revoked.revokeToken();
        List<TestUser> users =
                List.of(TestUser.create(admin).reaching(schema, "SELECT"), TestUser.create(admin), disabled, revoked);
        List<Integer> statuses = List.of(200, 403, 401, 401);

        Race.run(16, runner -> {
            ManagedTable table = tables.get(runner / 4);
            for (int round = 0; round < 10; round++) {
                Response reply = table.via(users.get(runner % 4).api()).load();
                assertThat(reply.statusCode()).isEqualTo(statuses.get(runner % 4));
                assertThat(reply.asString().contains(table.id())).isEqualTo(runner % 4 == 0);
            }
            return true;
        });
    }

    @Test
    void aRefusedOrAbsentRowIsItsMembersAlone() {
        assertThat(echo().together(asking("a", "refused", "absent", "b")))
                .isEqualTo(Map.of(0, Optional.of("a"), 2, Optional.empty(), 3, Optional.of("b")));
    }

    @Test
    void aValueThatTheDatabaseCannotTakeSendsEveryMemberAlone() {
        assertThat(echo().together(asking("a", "\0"))).isEmpty();
    }

    @Test
    void aTransactionNeverJoinsAGroup() {
        StatementBatchers crowded = new StatementBatchers(() -> 100, tracing);
        Function<Integer, Long> transactionId = crowded.ofReads(new StatementBatcher.Work<Integer, Long>() {
            @Override
            public Long alone(Integer runner) {
                return database.sql("select txid_current(), pg_sleep(0.05)").one(Long.class);
            }

            @Override
            public Map<Integer, Long> together(List<Integer> runners) {
                throw new AssertionError("Runners " + runners + " would share a transaction");
            }
        });

        assertThat(Race.run(16, runner -> database.transaction(() -> transactionId.apply(runner))))
                .doesNotHaveDuplicates();
    }

    private Lookup<String> echo() {
        return new Lookup<>(
                database,
                "select :asked.word::text as word",
                "select * from json_to_recordset(:requests::json) asked (place int, word text) where word <> 'absent'");
    }

    private static List<Asked<String>> asking(String... words) {
        NamedStatement.RowReader<String> reader = row -> {
            if (row.getString("word").equals("refused")) {
                throw ErrorKind.UNAUTHENTICATED.error("Refused.");
            }
            return row.getString("word");
        };
        return Stream.of(words)
                .map(word -> new Asked<>(reader, Map.of("word", word)))
                .toList();
    }

    /** Sends every question twice in one group, and never alone. */
    private static final class InPairs extends StatementBatchers {
        InPairs() {
            super(null, null);
        }

        @Override
        public <Q, A> Function<Q, A> ofReads(StatementBatcher.Work<Q, A> work) {
            return question -> work.together(List.of(question, question)).get(1);
        }
    }
}
