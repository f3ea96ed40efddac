package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Bodies;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Output;
import dev.sluice.cli.terminal.Session;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "principals", description = "Creates, disables and reviews principals.")
public final class PrincipalCommands {
    static final Route PRINCIPALS = Route.SLUICE.child("principals");

    private static final Route GROUPS = Route.SLUICE.child("groups");

    private PrincipalCommands() {}

    @Command(name = "list", description = "Lists the principals.")
    static void list(@Mixin Session session) {
        session.out()
                .list(
                        session.api().list(PRINCIPALS, "principals"),
                        Column.of("NAME", "name"),
                        Column.of("ADMINISTRATOR", "administrator"),
                        Column.of("DISABLED", "disabled"),
                        Column.of("GROUPS", "groups"),
                        Column.of("GROUPS FROM ITS ISSUER", "issuer-groups"));
    }

    @Command(name = "create", description = "Creates a principal.")
    static void create(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "The principal's name.") String name,
            @Option(names = "--group", paramLabel = "GROUP", description = "A group to put it in. Repeat it for more.")
                    @Nullable
                    List<String> groups,
            @Option(names = "--administrator", description = "Makes it an administrator.") boolean administrator,
            @Option(names = "--issuer", paramLabel = "URL", description = "With --subject: the JWTs that stand for it.")
                    @Nullable
                    String issuer,
            @Option(names = "--subject", paramLabel = "SUBJECT", description = "See --issuer.") @Nullable
                    String subject) {
        ObjectNode request = object().put("name", name)
                .putPOJO("groups", groups)
                .put("administrator", administrator)
                .put("issuer", issuer)
                .put("subject", subject);
        session.out().done(session.api().post(PRINCIPALS, request), "Created the principal " + name + ".");
        warnOfNewGroups(session, groups);
    }

    @Command(name = "update", description = "Changes a principal's groups, or whether it is an administrator.")
    static void update(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "The principal's name.") String name,
            @Option(names = "--add-group", paramLabel = "GROUP", description = "Puts it in this group.") @Nullable
                    List<String> added,
            @Option(names = "--remove-group", paramLabel = "GROUP", description = "Takes it out of this group.")
                    @Nullable
                    List<String> removed,
            @Option(names = "--administrator", paramLabel = "BOOLEAN", arity = "1", description = "true or false.")
                    @Nullable
                    Boolean administrator) {
        if (added == null && removed == null && administrator == null) {
            throw Failure.misuse("Give --add-group, --remove-group or --administrator.");
        }
        ObjectNode request = object().put("administrator", administrator);
        if (added != null || removed != null) {
            Set<String> groups = new TreeSet<>(
                    Bodies.texts(session.api().get(PRINCIPALS.child(name)).path("groups")));
            for (String group : Objects.requireNonNullElse(removed, List.<String>of())) {
                if (!groups.remove(group)) {
                    throw new Failure(
                            ExitCode.NOT_FOUND,
                            name + " has not been put in the group " + group + " here. Nothing was changed.");
                }
            }
            groups.addAll(Objects.requireNonNullElse(added, List.of()));
            request.set("groups", Bodies.texts(groups));
        }
        session.out().done(session.api().patch(PRINCIPALS.child(name), request), "Changed the principal " + name + ".");
        // Whoever has just demoted themselves can no longer look.
        if (!Boolean.FALSE.equals(administrator)) {
            warnOfNewGroups(session, added);
        }
    }

    @Command(name = "disable", description = "Refuses all its tokens from now on.")
    static void disable(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "The principal's name.") String name) {
        session.api().get(PRINCIPALS.child(name));
        List<String> hooks = hooksOf(session, name);
        if (!hooks.isEmpty()) {
            session.out()
                    .warning("These hook files run with the rights of " + name
                            + ", and can refuse commits once it is disabled: " + String.join(", ", hooks)
                            + ". Have someone else save them.");
        }
        session.confirm("Disable " + name + "? Its jobs fail at their next request.");
        session.out()
                .done(
                        session.api().patch(PRINCIPALS.child(name), object().put("disabled", true)),
                        "Disabled " + name + ".");
    }

    @Command(name = "enable", description = "Lets a disabled principal in again.")
    static void enable(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "The principal's name.") String name) {
        session.out()
                .done(
                        session.api().patch(PRINCIPALS.child(name), object().put("disabled", false)),
                        "Enabled " + name + ".");
    }

    @Command(name = "holdings", description = "Lists what a principal or a group owns and holds.")
    static void holdings(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A principal or a group.") String name) {
        session.out()
                .list(
                        session.api().list(PRINCIPALS.child(name, "holdings"), "holdings"),
                        new Column(
                                "TYPE",
                                held -> (held.path("dropped").asBoolean() ? "dropped " : "")
                                        + held.path("object-type").asText()),
                        Column.of("OBJECT", "object"),
                        Column.of("HELD BY", "grantee"),
                        Column.of("OWNER", "owner"),
                        Column.of("PRIVILEGES", "privileges"),
                        Column.of("HOOKS", "hooks"),
                        Column.of("EXPORTS", "exports"));
    }

    @Command(name = "transfer", description = "Moves all that a principal or a group owns, and every grant to it.")
    static void transfer(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A principal or a group.") String name,
            @Option(names = "--to", paramLabel = "NAME", required = true, description = "Its successor.") String to,
            @Option(names = "--dry-run", description = "Shows what it would do, and does nothing.") boolean dryRun) {
        Route transfer = PRINCIPALS.child(name, "transfer");
        JsonNode plan = session.api().post(transfer, object().put("to", to).put("dry-run", true));
        session.out().warnings(plan);
        String parties = " from " + name + " to " + to;
        if (dryRun) {
            session.out().done(plan, "This would move " + amounts(plan) + parties + ".");
            return;
        }
        session.confirm("Move " + amounts(plan) + parties + "?");
        JsonNode moved = session.waitFor("Moving", () -> session.api().post(transfer, object().put("to", to)));
        session.out().done(moved, "Moved " + amounts(moved) + parties + ".");
    }

    @Command(name = "groups", description = "Lists the groups, or the members of one.")
    static void groups(
            @Mixin Session session,
            @Parameters(paramLabel = "GROUP", arity = "0..1", description = "A group.") @Nullable String group) {

        if (group == null) {
            session.out()
                    .list(
                            session.api().list(GROUPS, "groups"),
                            Column.of("GROUP", "name"),
                            Column.of("MEMBERS", "member-count"));
        } else {
            List<JsonNode> members = session.api()
                    .list(GROUPS.child(group, "members"), "members")
                    .toList();
            if (members.isEmpty()) {
                session.out().warning("No principal is in a group named '" + group + "'. Names are matched exactly.");
            }
            session.out().list(members.stream(), Column.of("MEMBER", "name"));
        }
    }

    /** Any name makes a group, so a misspelt one shows only in having nobody else and nothing. */
    private static void warnOfNewGroups(Session session, @Nullable List<String> joined) {
        for (String group : Objects.requireNonNullElse(joined, List.<String>of())) {
            JsonNode members = session.api().get(GROUPS.child(group, "members").with("max-results", 2));
            if (members.path("members").size() < 2
                    && session.api()
                            .get(PRINCIPALS.child(group, "holdings").with("max-results", 1))
                            .path("holdings")
                            .isEmpty()) {
                session.out()
                        .warning("The group '" + group
                                + "' has no other member and no grant. If it is not new, check its spelling.");
            }
        }
    }

    private static List<String> hooksOf(Session session, String author) {
        return session.api()
                .list(PRINCIPALS.child(author, "holdings"), "holdings")
                .flatMap(held -> Bodies.texts(held.path("hooks")).stream()
                        .map(hook -> hook + " in " + held.path("object").asText()))
                .toList();
    }

    private static String amounts(JsonNode transfer) {
        return Output.count(transfer.path("objects").asLong(), "object") + " and "
                + Output.count(transfer.path("grants").asLong(), "grant");
    }
}
