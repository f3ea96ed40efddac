package dev.sluice.cli;

import static dev.sluice.testing.Json.object;
import static dev.sluice.testing.Json.ok;
import static dev.sluice.testing.Listings.fields;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.hooks.TestHooks;
import dev.sluice.testing.Api;
import dev.sluice.testing.Authenticated;
import dev.sluice.testing.Json;
import dev.sluice.testing.Listings;
import dev.sluice.testing.ManagedTable;
import dev.sluice.testing.ServerProcess;
import dev.sluice.testing.TestSchema;
import dev.sluice.testing.TestUser;
import io.quarkus.test.junit.QuarkusTest;
import io.quarkus.test.junit.TestProfile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuarkusTest
@TestProfile(Authenticated.class)
class CliTest {
    private final Api admin = Authenticated.admin();

    private Shell sluice;
    private TestSchema schema;
    private ManagedTable table;

    @BeforeEach
    void createTable() {
        sluice = Shell.inProcess(admin.url(), Authenticated.ADMIN_TOKEN);
        schema = admin.newSchema();
        table = schema.managedTable("orders");
    }

    @Test
    void anExportsCredentialsAreListedByTheFolderThatTheyRead() {
        String location = sluice.json("exports create", table.fullName(), "plain")
                .get("location")
                .asText();

        assertThat(sluice.json("exports credentials", table.fullName(), "plain").findValuesAsText("prefix"))
                .containsExactly(location + "/");
    }

    @Test
    void aTableWithColumnsAndNoLocationIsManaged() {
        sluice.ok(
                "create",
                schema.fullName() + ".made",
                "--column",
                "id:bigint",
                "--column",
                "day:date",
                "--partition-by",
                "day");

        JsonNode made = schema.table("made").metadata();
        assertThat(made.get("table-type").asText()).isEqualTo("MANAGED");
        assertThat(made.at("/partition-columns/0").asText()).isEqualTo("day");
        assertFails(sluice.run("create", schema.fullName() + ".bare"), ExitCode.MISUSED, "--column");
    }

    @Test
    void eachKindOfFailureHasItsExitCodeAndAMessage() {
        Shell stranger = sluice.with("SLUICE_TOKEN", TestUser.create(admin).token() + "\r\n");
        Shell nowhere = sluice.with("SLUICE_URL", "http://127.0.0.1:" + ServerProcess.freePort());

        assertFails(sluice.run("create", schema.fullName()), ExitCode.REFUSED, "already exists");
        assertFails(sluice.run("histroy"), ExitCode.MISUSED, "sluice history");
        assertFails(sluice.run("hooks"), ExitCode.MISUSED, "save");
        assertFails(sluice.run("history", schema.fullName()), ExitCode.MISUSED, "catalog.schema.table");
        assertFails(sluice.run("events --since yesterday"), ExitCode.MISUSED, "7d");
        assertFails(sluice.run("ls --url localhost:8080"), ExitCode.MISUSED, "https://host:port");
        assertFails(sluice.run("describe", table.fullName() + "x"), ExitCode.NOT_FOUND, "no table");
        assertFails(stranger.run("describe", table.fullName()), ExitCode.DENIED, "USE CATALOG");
        assertFails(sluice.with("SLUICE_TOKEN", "").run("ls"), ExitCode.DENIED, "needs a token");
        assertFails(nowhere.run("ls"), ExitCode.UNAVAILABLE, "No server answers");
        assertThat(nowhere.run("--json --url " + admin.url() + "/ whoami")
                        .json()
                        .get("name")
                        .asText())
                .isEqualTo("admin");
    }

    @Test
    void anUnsetVariableNeverWidensACommand() {
        assertFails(sluice.run("drop --yes --force", schema.catalog() + "."), ExitCode.MISUSED, "not a name");
        assertFails(sluice.run("events --principal", ""), ExitCode.MISUSED, "empty");
        assertFails(sluice.run("tokens revoke --yes admin", ""), ExitCode.MISUSED, "empty");
        assertFails(sluice.run("import folder --into", schema.fullName(), ""), ExitCode.MISUSED, "empty");

        ok(table.load());
    }

    @Test
    void nothingIsDestroyedWithoutAYes() {
        TestUser user = TestUser.create(admin);
        sluice.ok("exports create", table.fullName(), "plain");
        TestHooks.of(schema).save("guard", TestHooks.lua("pre-commit", "return"));
        List<String> commands = List.of(
                "maintenance vacuum " + table.fullName(),
                "maintenance clean-log " + table.fullName(),
                "exports delete " + table.fullName() + " plain",
                "hooks delete " + schema.catalog() + " guard",
                "tokens revoke " + user.name() + " " + user.tokenId(),
                "principals transfer " + user.name() + " --to admin",
                "principals disable " + user.name(),
                "recover " + table.fullName(),
                "upgrade finish",
                "release " + table.fullName(),
                "drop " + table.fullName(),
                "drop --force " + schema.catalog());
        List<JsonNode> before = Listings.all(admin, "/events", "events", 100, "object", schema.catalog());

        for (String command : commands) {
            assertFails(sluice.run(command), ExitCode.NOT_CONFIRMED, "--yes");
        }
        assertFails(sluice.typing("\n").run("drop", table.fullName()), ExitCode.NOT_CONFIRMED, "[y/N]");
        assertThat(Listings.all(admin, "/events", "events", 100, "object", schema.catalog()))
                .isEqualTo(before);
        ok(user.api().sluice().get("/me"));

        commands.forEach(sluice.typing("Y\r\n")::ok);
        assertThat(sluice.json("events", schema.catalog()))
                .map(fields("type", "details/operation"))
                .containsSubsequence(
                        "drop",
                        "drop",
                        "release",
                        "delete-hook",
                        "delete-export",
                        "maintain clean-log",
                        "maintain vacuum");
    }

    @Test
    void anUnknownGranteeIsAskedAboutBeforeAnythingIsGranted() {
        String typo = Api.uniqueName("analsts");
        String grant = "grant select --on " + table.fullName() + " --to";

        assertFails(sluice.run(grant, typo), ExitCode.NOT_CONFIRMED, typo);
        assertFails(sluice.run("set-owner", table.fullName(), typo), ExitCode.NOT_CONFIRMED, typo);
        assertThat(sluice.ok("grants", table.fullName())).doesNotContain(typo);

        assertThat(sluice.run("--yes " + grant, typo).expecting(ExitCode.DONE).err())
                .contains("Warning", "also needs USE CATALOG on " + schema.catalog(), "USE SCHEMA");
    }

    @Test
    void aGrantByATablesOwnerLeavesNoDenial() {
        TestUser owner = TestUser.create(admin).reaching(schema).owning("table", table.fullName());
        String reader = TestUser.create(admin).name();

        assertThat(sluice.with("SLUICE_TOKEN", owner.token())
                        .run("grant select --on", table.fullName(), "--to", reader)
                        .expecting(ExitCode.DONE)
                        .err())
                .contains("also needs USE CATALOG", "also needs USE SCHEMA");
        assertThat(sluice.json("events", "--principal", owner.name()))
                .map(fields("type", "outcome"))
                .containsExactly("grant succeeded");
    }

    @Test
    void aMisspeltNameDoesNotPassForAnEmptyAnswer() {
        String group = Api.uniqueName("analysts");
        String user = TestUser.create(admin, group).name();
        String typo = Api.uniqueName("typo");
        String other = TestUser.create(admin).name();

        for (String command : List.of(
                "events " + schema.catalog() + ".",
                "events --principal ",
                "principals groups ",
                "grants " + schema.catalog() + " --principal ",
                "principals update " + other + " --add-group ",
                "principals create " + typo + "_user --group x")) {
            assertThat(sluice.run(command + typo).expecting(ExitCode.DONE).err())
                    .as(command)
                    .contains("Warning", typo);
        }
        assertThat(sluice.run("events --principal", group).err()).contains("is a group");
        assertFails(sluice.run("hooks runs", table.fullName() + "x"), ExitCode.NOT_FOUND, "no table");
        assertFails(sluice.run("hooks runs", table.fullName(), "--action", typo), ExitCode.NOT_FOUND, typo);

        schema.managedTable("gone").delete().then().statusCode(204);
        for (String command : List.of(
                "events --principal " + user,
                "events --since 2999-01-01 --principal sluice",
                "events --type recover " + table.fullName(),
                "events --type recover " + schema.fullName() + ".gone",
                "grants " + schema.catalog() + " --principal " + user,
                "hooks runs " + table.fullName(),
                "principals update " + other + " --add-group " + group)) {
            assertThat(sluice.run(command).expecting(ExitCode.DONE).err())
                    .as(command)
                    .doesNotContain("Warning");
        }
    }

    @Test
    void aValueThatAnOptionDoesNotTakeIsAWrongCommand() {
        for (String command : List.of(
                "grants x --type foo",
                "grant foo --on metastore --to admin",
                "events --type foo",
                "events --outcome foo",
                "events --limit foo",
                "tasks list --state foo",
                "hooks runs " + schema.catalog() + " --status foo",
                "exports create " + table.fullName() + " plain --format foo")) {
            assertThat(sluice.run(command).expecting(ExitCode.MISUSED).err()).containsIgnoringCase("'foo'");
        }
        assertFails(sluice.run("events --limit -1"), ExitCode.MISUSED, "from 0");
        assertThat(sluice.ok("--version")).startsWith("sluice ");
    }

    @Test
    void aDropThatMustFailAsksNothingAndNamesTheFlag() {
        for (String name : List.of(schema.catalog(), schema.fullName())) {
            assertThat(sluice.typing("y\n")
                            .run("drop", name)
                            .expecting(ExitCode.REFUSED)
                            .err())
                    .contains("not empty", "--force")
                    .doesNotContain("[y/N]");
        }
        TestUser blind = TestUser.create(admin)
                .grant("schema", schema.fullName(), "MANAGE")
                .grant("catalog", schema.catalog(), "USE CATALOG");
        assertFails(
                sluice.with("SLUICE_TOKEN", blind.token()).run("drop -y", schema.fullName()),
                ExitCode.REFUSED,
                "with --force");
    }

    @Test
    void theEndOfInputAtAQuestionEndsItsLine() {
        assertThat(sluice.typing("")
                        .run("drop", table.fullName())
                        .expecting(ExitCode.NOT_CONFIRMED)
                        .err()
                        .lines())
                .endsWith("Nothing was done.");
    }

    @Test
    void disablingNamesTheHookFilesThatWouldFail() {
        TestUser leaver = TestUser.create(admin).grant("catalog", schema.catalog(), "MANAGE");
        new TestHooks(leaver.api(), schema.catalog()).save("guard", TestHooks.lua("pre-commit", "return"));
        assertFails(
                sluice.run("principals disable", leaver.name()),
                ExitCode.NOT_CONFIRMED,
                "guard in " + schema.catalog());

        sluice.typing(sluice.ok("hooks show", schema.catalog(), "guard"))
                .ok("hooks save --name guard", schema.catalog(), "-");

        assertThat(sluice.run("principals disable -y", leaver.name())
                        .expecting(ExitCode.DONE)
                        .err())
                .isEmpty();
        table.commit();
    }

    @Test
    void aRevocationSaysWhatStillGivesAccess() {
        String group = Api.uniqueName("@team a/b");
        TestUser user = TestUser.create(admin, group).grant("table", table.fullName(), "SELECT");
        sluice.ok("grant use-catalog,USE_SCHEMA select --on", schema.catalog(), "--to", group);
        String revoke = "revoke select --on " + table.fullName() + " --from " + user.name();

        assertThat(sluice.run(revoke).expecting(ExitCode.DONE).err())
                .contains("still has SELECT, through the grant to " + group + " on " + schema.catalog());
        assertFails(sluice.run(revoke), ExitCode.NOT_FOUND, "Nothing was revoked");
        assertThat(sluice.json("principals groups", group)).map(fields("name")).containsExactly(user.name());
        sluice.ok("principals update", user.name(), "--remove-group", group);
        assertThat(sluice.ok("access", table.fullName())).doesNotContain(user.name());
    }

    @Test
    void otherPeoplesTextCannotSteerTheTerminalAndColumnsStayAligned() {
        String comment = "a\u001b[2J\nforged\u009b\u202e @|red x|@ 100%";
        sluice.ok("create", schema.catalog() + ".日本?#%", "--comment", comment);
        String prefix = schema.catalog() + ".";

        assertThat(sluice.ok("ls", schema.catalog()).lines())
                .containsExactly(
                        "NAME" + " ".repeat(prefix.length() + 5) + "OWNER  COMMENT",
                        prefix + "sales    admin",
                        prefix + "日本?#%  admin  a\\u001b[2J\\nforged\\u009b\\u202e @|red x|@ 100%");
        String json = sluice.ok("describe --json", prefix + "日本?#%");
        assertThat(json).doesNotContain("\u001b", "\u009b", "\u202e");
        assertThat(Json.parse(json).get("comment").asText()).isEqualTo(comment);
    }

    @Test
    void aLimitSaysThatThereIsMore() {
        IntStream.range(0, 3).forEach(commit -> table.commit());

        Shell.Result first = sluice.run("history --json --limit 2", table.fullName());

        assertThat(first.json()).map(fields("version")).containsExactly("3", "2");
        assertThat(first.err()).contains("--limit 0");
        assertThat(sluice.run("history --limit 4", table.fullName()).err()).isEmpty();
        assertThat(sluice.json("events --since 2999-01-01", table.fullName())).isEmpty();
    }

    @Test
    void aRestoreByNameDoesNotGuessBetweenTwo() {
        sluice.ok("drop -y", table.fullName());
        schema.managedTable("orders").delete().then().statusCode(204);

        assertFails(sluice.run("restore", table.fullName()), ExitCode.MISUSED, "2 dropped tables");
        sluice.ok("restore", table.id(), "--as", schema.fullName() + ".first");
        sluice.ok("restore", table.fullName());
        sluice.ok("rename", table.fullName(), "second");

        assertThat(sluice.json("ls", schema.fullName())).map(fields("name")).containsExactly("first", "second");
        assertThat(schema.table("first").id()).isEqualTo(table.id());
    }

    @Test
    void settingOnePropertyKeepsTheOthers() {
        sluice.ok("set --property a=1=2 --property b=", schema.catalog());

        assertThat(sluice.json("set --property c=3", schema.catalog()).get("properties"))
                .isEqualTo(object("a", "1=2", "b", "", "c", "3"));
    }

    @Test
    void aHookFileArrivesAsItsEditorSavedIt(@TempDir Path folder) throws IOException {
        String source = TestHooks.lua("pre-commit", "print('größe')");
        Path file =
                Files.writeString(folder.resolve("guard.YML"), source.replace("\n", "\r\n"), StandardCharsets.UTF_16);

        sluice.ok("hooks save", schema.catalog(), file);

        assertThat(sluice.ok("hooks show", schema.catalog(), "guard")).isEqualTo(source);
        assertThat(sluice.ok("hooks test guard", table.fullName())).contains("completed", "größe");
        assertFails(
                sluice.typing("on: [").run("hooks save --name broken", schema.catalog(), "-"),
                ExitCode.REFUSED,
                "broken was not saved");
        assertFails(
                sluice.run("hooks save", schema.catalog(), folder.resolve("absent.yaml")),
                ExitCode.MISUSED,
                "absent.yaml");
        assertFails(
                sluice.run("hooks save", schema.catalog(), Files.createFile(folder.resolve("blank.yaml"))),
                ExitCode.MISUSED,
                "blank.yaml is empty");
    }

    @Test
    void everyCommandHasHelpCompletionAndALineInTheManual() throws IOException {
        String completion = sluice.ok("completion");
        String manual = Files.readString(Path.of("docs/command-line.md"));
        List<String> commands = commandsOf("").toList();

        assertThat(commands).contains("ls", "hooks save").allSatisfy(command -> {
            assertThat(sluice.ok(command + " --help")).contains("Usage: sluice " + command, "--json");
            assertThat(completion)
                    .contains("_picocli_sluice_" + command.replace("-", "").replace(' ', '_') + "()");
            assertThat(manual).containsPattern("`" + command.replace(" ", "\\b.*\\b") + "\\b");
        });
    }

    private Stream<String> commandsOf(String parent) {
        String[] sections = sluice.ok(parent + "--help").split("Commands:\n", 2);
        return sections.length < 2
                ? Stream.of(parent.strip())
                : Pattern.compile("(?m)^  ([a-z-]+)  ")
                        .matcher(sections[1])
                        .results()
                        .flatMap(found -> commandsOf(parent + found.group(1) + " "));
    }

    private static void assertFails(Shell.Result result, ExitCode code, String message) {
        assertThat(result.expecting(code).err()).contains(message).doesNotContain("Exception");
    }
}
