package dev.sluice.cli.commands;

import static dev.sluice.cli.client.Bodies.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.cli.client.Places;
import dev.sluice.cli.client.Route;
import dev.sluice.cli.terminal.Column;
import dev.sluice.cli.terminal.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "locations", description = "Manages external locations, and the storage credentials that they use.")
public final class LocationCommands {
    private static final Route LOCATIONS = Route.CLASSIC.child("external-locations");
    private static final Route CREDENTIALS = Route.CLASSIC.child("credentials");

    private LocationCommands() {}

    @Command(name = "list", description = "Lists the external locations.")
    static void list(@Mixin Session session) {
        session.out()
                .list(
                        session.api().list(LOCATIONS, "external_locations"),
                        Column.of("NAME", "name"),
                        Column.of("URL", "url"),
                        Column.of("CREDENTIAL", "credential_name"),
                        Column.of("OWNER", "owner"));
    }

    @Command(name = "create", description = "Creates an external location.")
    static void create(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "Its name.") String name,
            @Parameters(paramLabel = "URL", description = "Its folder.") String folder,
            @Option(
                            names = "--credential",
                            paramLabel = "NAME",
                            description = "The storage credential, which a folder in a cloud needs.")
                    @Nullable
                    String credential,
            @Option(names = "--comment", paramLabel = "TEXT", description = "A comment.") @Nullable String comment) {
        ObjectNode request = object().put("name", name)
                .put("url", Places.of(folder))
                .put("credential_name", credential)
                .put("comment", comment);
        session.out().done(session.api().post(LOCATIONS, request), "Created the external location " + name + ".");
    }

    @Command(name = "drop", description = "Drops an external location. Its files stay.")
    static void drop(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "Its name.") String name,
            @Option(names = "--force", description = "Even if it covers tables.") boolean force) {
        drop(session, LOCATIONS.child(name).with("force", force), "external location " + name);
    }

    @Command(name = "credentials", description = "Lists the storage credentials.")
    static void credentials(@Mixin Session session) {
        session.out()
                .list(
                        session.api().list(CREDENTIALS, "credentials"),
                        Column.of("NAME", "name"),
                        new Column("IDENTITY", Identities::nameIn),
                        Column.of("EXTERNAL ID", "aws_iam_role/external_id"),
                        Column.of("OWNER", "owner"));
    }

    @Command(name = "create-credential", description = "Creates a storage credential.")
    static void createCredential(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "Its name.") String name,
            @Parameters(paramLabel = "IDENTITY", description = Identities.FORMS) String identity,
            @Option(names = "--comment", paramLabel = "TEXT", description = "A comment.") @Nullable String comment) {
        ObjectNode request = object().put("name", name).put("comment", comment);
        JsonNode created = session.api().post(CREDENTIALS, Identities.addTo(request, identity));
        JsonNode externalId = created.findPath("external_id");
        session.out()
                .done(
                        created,
                        "Created the storage credential " + name + "."
                                + (externalId.isMissingNode()
                                        ? ""
                                        : " Put the external id " + externalId.asText()
                                                + " in the role's trust policy."));
    }

    @Command(name = "drop-credential", description = "Drops a storage credential.")
    static void dropCredential(
            @Mixin Session session,
            @Parameters(paramLabel = "NAME", description = "Its name.") String name,
            @Option(names = "--force", description = "Even if external locations use it.") boolean force) {
        drop(session, CREDENTIALS.child(name).with("force", force), "storage credential " + name);
    }

    private static void drop(Session session, Route route, String what) {
        session.confirm("Drop the " + what + ", with its grants?");
        session.out().done(session.api().delete(route), "Dropped the " + what + ".");
    }
}
