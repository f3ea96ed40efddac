package dev.sluice.log.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.access.Caller;
import dev.sluice.access.DeltaAction.CreateStaging;
import dev.sluice.access.Gate;
import dev.sluice.access.Permit;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.catalog.commit.CommitSettings;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.TableCreation;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Limits;
import dev.sluice.model.Name;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableMetadata;
import dev.sluice.model.TableState;
import dev.sluice.model.Text;
import dev.sluice.storage.ObjectStores;
import jakarta.inject.Singleton;
import java.util.List;

/** Creates managed tables for callers that cannot write a Delta log. It takes the steps that an engine would. */
@Singleton
public record NewTables(
        Gate gate, TableCreation creation, ObjectStores stores, CommitSettings settings, Limits limits) {

    public ScopedTable create(Caller caller, SchemaName schema, Name name, TableMetadata wanted) {
        return create(caller, schema, name, wanted, List.of());
    }

    /** Each row is a JSON object. Only an unpartitioned table can start with rows. */
    public ScopedTable create(Caller caller, SchemaName schema, Name name, TableMetadata wanted, List<String> rows) {
        Permit<CreateStaging> permit = gate.admit(caller, new CreateStaging(schema, name));
        settings.requireStorage();
        wanted.check(limits);
        requirePartitionable(wanted);
        TableState staged = creation.reserve(permit, table -> firstCommit(table, wanted));
        TableDefinition definition = firstCommit(staged, wanted).write(rows);
        return creation.createManaged(caller, schema, staged.location(), definition);
    }

    /** Fails unless engines can write a table with these partition columns. */
    public static void requirePartitionable(TableMetadata table) {
        JsonNode fields = table.columns().fields();
        List<String> keys = table.partitionColumns().stream().map(Text::fold).toList();
        if (!keys.isEmpty() && keys.size() == fields.size()) {
            throw CatalogException.invalid("At least one column must not be a partition column.");
        }
        for (JsonNode field : fields) {
            String name = field.path("name").asText();
            if (keys.contains(Text.fold(name)) && field.path("type").isObject()) {
                throw CatalogException.invalid(
                        "The partition column " + Text.quote(name) + " must not be a struct, an array or a map.");
            }
        }
    }

    private FirstCommit firstCommit(TableState staged, TableMetadata wanted) {
        return new FirstCommit(stores.open(staged), staged, new NewMetadata(staged, wanted));
    }
}
