package dev.sluice.identity;

import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestDatabase;
import dev.sluice.testing.TestUser;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two servers on one database. The first is told of each change, and the second must act on it at once. */
class RevocationIT {
    private static TestDatabase database;
    private static ServerProcess first;
    private static ServerProcess second;

    private ManagedTable table;
    private TestUser user;
    private Api oauth;

    @BeforeAll
    static void start() {
        database = TestDatabase.start();
        first = Authenticated.server().database(database).start();
        second = Authenticated.server().database(database).start();
    }

    @AfterAll
    static void stop() {
        Stream.of(second, first).filter(Objects::nonNull).forEach(ServerProcess::close);
        database.close();
    }

    @BeforeEach
    void letTheSecondServerSeeTheUserOften() {
        Api admin = Api.at(first.url()).as(Authenticated.ADMIN_TOKEN);
        table = admin.newSchema().managedTable("orders");
        user = TestUser.create(admin).reaching(table.schema(), "SELECT");
        oauth = Api.at(second.url()).as(user.oauthToken());
        for (int round = 0; round < 10; round++) {
            assertSecondAnswers(200);
        }
    }

    @Test
    void aRevokedGrant() {
        user.revoke("schema", table.schema().fullName(), "SELECT");
        assertSecondAnswers(403);
    }

    @Test
    void aRevokedToken() {
        user.revokeToken();
        assertSecondAnswers(401);
    }

    @Test
    void aDisabledPrincipal() {
        user.disable();
        assertSecondAnswers(401);
    }

    private void assertSecondAnswers(int status) {
        table.via(oauth.as(user.token())).credentials("READ").then().statusCode(status);
        table.via(oauth).load().then().statusCode(status);
    }
}
