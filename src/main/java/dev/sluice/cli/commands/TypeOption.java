package dev.sluice.cli.commands;

import dev.sluice.cli.client.Api;
import dev.sluice.cli.client.Failure;
import dev.sluice.cli.client.FullName;
import dev.sluice.cli.client.Permissions;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Says what kind of object a name stands for, where the name alone does not. */
final class TypeOption {
    private static final List<String> TYPES =
            List.of("metastore", "catalog", "schema", "table", "external_location", "credential", "storage_credential");

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "What the name is, if that is location, credential or catalog.")
    @Nullable
    String type;

    Permissions permissionsOf(Api api, String name) {
        if (type == null) {
            return name.equals("metastore")
                    ? new Permissions(api, name, name)
                    : Permissions.on(api, FullName.parse(name));
        }
        String spelt = type.toLowerCase(Locale.ROOT).replace('-', '_').replaceFirst("^location$", "external_location");
        if (!TYPES.contains(spelt)) {
            throw Failure.misuse(
                    "--type must be metastore, catalog, schema, table, location or credential, but is '" + type + "'.");
        }
        return new Permissions(api, spelt, name);
    }
}
