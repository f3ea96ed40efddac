package dev.sluice.cli.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Bodies;
import dev.sluice.cli.client.ExitCode;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Permissions;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Changes and reviews access. */
public final class Granting {
    static final class Privileges implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of(
                            "select",
                            "modify",
                            "manage",
                            "use-catalog",
                            "use-schema",
                            "create-catalog",
                            "create-schema",
                            "create-table",
                            "read-files",
                            "write-files",
                            "create-external-table",
                            "create-managed-storage",
                            "create-external-location",
                            "create-storage-credential",
                            "audit",
                            "all")
                    .iterator();
        }
    }

    private Granting() {}

    @Command(name = "grant", description = "Grants privileges to a principal or a group.")
    static void grant(
            @Mixin Session session,
            @Parameters(
                            paramLabel = "PRIVILEGE",
                            arity = "1..*",
                            split = ",",
                            completionCandidates = Privileges.class,
                            description = "${COMPLETION-CANDIDATES}")
                    List<String> privileges,
            @Option(
                            names = "--on",
                            paramLabel = "NAME",
                            required = true,
                            description = "A catalog, a schema or a table, or the word metastore.")
                    String on,
            @Option(names = "--to", paramLabel = "NAME", required = true, description = "A principal or a group.")
                    String to,
            @Mixin TypeOption type) {
        Permissions object = type.permissionsOf(session.api(), on);
        List<String> wanted = spelt(privileges);
        Optional<String> shown = confirmIfUnknown(
                session, object, to, "Grant to it all the same? A principal cannot then be given that name.");
        JsonNode reply = object.change(to, "add", wanted);
        session.out()
                .done(
                        reply,
                        "On " + object + ", " + to + " now has " + String.join(", ", Permissions.of(to, reply)) + ".");
        warn(session, reply, shown);
    }

    @Command(name = "revoke", description = "Revokes privileges from a principal or a group.")
    static void revoke(
            @Mixin Session session,
            @Parameters(
                            paramLabel = "PRIVILEGE",
                            arity = "1..*",
                            split = ",",
                            completionCandidates = Privileges.class,
                            description = "${COMPLETION-CANDIDATES}")
                    List<String> privileges,
            @Option(
                            names = "--on",
                            paramLabel = "NAME",
                            required = true,
                            description = "A catalog, a schema or a table, or the word metastore.")
                    String on,
            @Option(names = "--from", paramLabel = "NAME", required = true, description = "A principal or a group.")
                    String from,
            @Mixin TypeOption type) {
        Permissions object = type.permissionsOf(session.api(), on);
        List<String> wanted = spelt(privileges);
        Predicate<String> isWanted = privilege -> wanted.contains(privilege) || wanted.contains("ALL PRIVILEGES");
        List<String> revoked =
                Permissions.of(from, object.direct()).stream().filter(isWanted).toList();
        JsonNode reply = object.change(from, "remove", wanted);
        session.out()
                .done(
                        reply,
                        revoked.isEmpty()
                                ? from + " had no such grant on " + object + " itself."
                                : "Revoked " + String.join(", ", revoked) + " on " + object + " from " + from + ".");
        // Whoever revokes their own MANAGE can no longer look.
        List<JsonNode> remaining = Failure.unless(
                        () -> rows(session.api().list(object.effective(from), "privilege_assignments"))
                                .toList(),
                        ExitCode.DENIED)
                .orElse(List.of())
                .stream()
                .filter(row -> isWanted.test(row.get("privilege").asText()))
                .toList();
        remaining.forEach(row -> session.out()
                .note(from + " still has " + row.get("privilege").asText() + ", through "
                        + (row.path("ownership").asBoolean()
                                ? "the ownership of "
                                : "the grant to " + row.get("principal").asText() + " on ")
                        + row.path("inherited_from_name").asText(on) + "."));
        if (revoked.isEmpty()) {
            throw new Failure(ExitCode.NOT_FOUND, "Nothing was revoked.");
        }
    }

    @Command(name = "grants", description = "Lists the privileges on an object, with inherited ones and owners'.")
    static void grants(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, a schema or a table, or the word metastore.")
                    String name,
            @Option(
                            names = "--principal",
                            paramLabel = "NAME",
                            description = "Only those of this principal and its groups.")
                    @Nullable
                    String principal,
            @Mixin TypeOption type) {
        session.out()
                .list(
                        rows(session.list(
                                type.permissionsOf(session.api(), name).effective(principal), "privilege_assignments")),
                        Column.of("GRANTEE", "principal"),
                        Column.of("PRIVILEGE", "privilege"),
                        new Column("AS", row -> row.path("ownership").asBoolean() ? "owner of" : "granted on"),
                        new Column(
                                "OBJECT", row -> row.path("inherited_from_name").asText(name)));
    }

    @Command(name = "set-owner", description = "Gives an object to a principal or a group.")
    static void setOwner(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "A catalog, a schema or a table.") String name,
            @Parameters(paramLabel = "OWNER", description = "A principal or a group.") String owner,
            @Mixin TypeOption type) {
        Permissions object = type.permissionsOf(session.api(), name);
        Optional<String> shown = confirmIfUnknown(session, object, owner, "Make it the owner all the same?");
        JsonNode reply = object.giveTo(owner);
        session.out().done(reply, owner + " now owns " + object + ".");
        warn(session, reply, shown);
    }

    @Command(name = "access", description = "Lists who can read or write a table, and through which grant.")
    static void access(
            @Mixin Session session,
            @Parameters(paramLabel = "TABLE", description = "catalog.schema.table") FullName table) {
        session.out()
                .list(
                        session.api().list(table.route("access"), "principals"),
                        Column.of("NAME", "name"),
                        new Column("KIND", user -> user.path("group").asBoolean() ? "group" : "principal"),
                        Column.of("READ", "read"),
                        Column.of("WRITE", "write"),
                        new Column("THROUGH", Granting::through));
        Failure.unless(() -> session.api().list(table.route("exports"), "exports"), ExitCode.DENIED)
                .orElseGet(Stream::empty)
                .forEach(export -> session.out()
                        .note("Also anyone who can read the export at "
                                + export.path("location").asText() + "."));
    }

    private static List<String> spelt(List<String> privileges) {
        Set<String> known = new HashSet<>();
        new Privileges().forEach(privilege -> known.add(Permissions.spelt(privilege)));
        for (String privilege : privileges) {
            if (!known.contains(Permissions.spelt(privilege))) {
                throw Failure.misuse("'" + privilege + "' is not a privilege. These are: "
                        + String.join(", ", new Privileges()) + ".");
            }
        }
        return privileges.stream().map(Permissions::spelt).toList();
    }

    /** Returns the warning that the question has shown. A denial is left to the change, whose event says what was tried. */
    private static Optional<String> confirmIfUnknown(
            Session session, Permissions object, String name, String question) {
        Optional<String> doubt = session.asks()
                ? Failure.unless(() -> object.doubtAbout(name), ExitCode.DENIED).flatMap(found -> found)
                : Optional.empty();
        doubt.ifPresent(warning -> session.confirm(warning + " " + question));
        return doubt;
    }

    private static void warn(Session session, JsonNode reply, Optional<String> shown) {
        Bodies.texts(reply.path("warnings")).stream()
                .filter(warning -> !shown.equals(Optional.of(warning)))
                .forEach(session.out()::warning);
    }

    /** A row for each privilege of each grantee. */
    private static Stream<JsonNode> rows(Stream<JsonNode> assignments) {
        return assignments.flatMap(assignment -> assignment
                .path("privileges")
                .valueStream()
                .map(privilege -> Bodies.object()
                        .put("principal", assignment.path("principal").asText())
                        .setAll((ObjectNode) privilege)));
    }

    private static String through(JsonNode user) {
        return user.path("through")
                .valueStream()
                .map(grant -> {
                    String grantee = grant.path("grantee").asText();
                    return (grant.path("ownership").asBoolean()
                                    ? "owner of "
                                    : grant.path("privilege").asText() + " on ")
                            + grant.path("object").asText()
                            + (grantee.equals(user.path("name").asText()) ? "" : " (group " + grantee + ")");
                })
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
