package dev.sluice.rest.classic;

import dev.sluice.access.DeltaAction.ReadTable;
import dev.sluice.access.GrantAction.ChangeGrants;
import dev.sluice.access.Grantee;
import dev.sluice.access.Securable;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.access.Target.TableName;
import dev.sluice.catalog.table.ScopedTable;
import dev.sluice.catalog.table.TableCreation;
import dev.sluice.catalog.table.Tables;
import dev.sluice.http.CurrentCaller;
import dev.sluice.http.ReplyCache;
import dev.sluice.http.Routes;
import dev.sluice.identity.Grants;
import dev.sluice.identity.review.GranteeWarnings;
import dev.sluice.log.write.NewTables;
import dev.sluice.mirror.ExternalLogs;
import dev.sluice.model.JsonValue;
import dev.sluice.model.Limits;
import dev.sluice.model.Location;
import dev.sluice.model.TableDefinition;
import dev.sluice.model.TableStorage;
import dev.sluice.model.TableType;
import dev.sluice.rest.Query;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Path(Routes.CLASSIC + "/tables")
public class TablesResource {
    public record NewOwner(String owner) {}

    private final Tables tables;
    private final TableCreation creation;
    private final NewTables newTables;
    private final ExternalLogs externalLogs;
    private final Limits limits;
    private final ReplyCache replies;
    private final Grants grants;
    private final GranteeWarnings warnings;
    private final CurrentCaller caller;

    TablesResource(
            Tables tables,
            TableCreation creation,
            NewTables newTables,
            ExternalLogs externalLogs,
            Limits limits,
            ReplyCache replies,
            Grants grants,
            GranteeWarnings warnings,
            CurrentCaller caller) {
        this.tables = tables;
        this.creation = creation;
        this.newTables = newTables;
        this.externalLogs = externalLogs;
        this.limits = limits;
        this.replies = replies;
        this.grants = grants;
        this.warnings = warnings;
        this.caller = caller;
    }

    @POST
    public TableInfo create(JsonValue body) {
        CreateTableRequest request = CreateTableRequest.parse(body, limits);
        TableStorage storage = request.storage();
        if (storage.type() == TableType.MANAGED) {
            TableDefinition table = request.definition();
            Location staging = storage.location();
            return TableInfo.of(
                    staging == null
                            ? newTables.create(caller.get(), request.schema(), table.name(), table.metadata())
                            : creation.createManagedClassic(caller.get(), request.schema(), staging, table));
        }
        return TableInfo.of(externalLogs.completed(
                creation.register(caller.get(), request.schema(), storage, request.definition())));
    }

    @GET
    public Response list(
            @QueryParam("catalog_name") @Nullable String catalogName,
            @QueryParam("schema_name") @Nullable String schemaName,
            @QueryParam("omit_columns") @Nullable String omitColumns,
            @QueryParam("omit_properties") @Nullable String omitProperties,
            @BeanParam Paging paging) {
        boolean noColumns = Query.flag("omit_columns", omitColumns);
        boolean noProperties = Query.flag("omit_properties", omitProperties);
        SchemaName schema =
                new SchemaName(Query.required("catalog_name", catalogName), Query.required("schema_name", schemaName));
        return paging.page(
                "tables",
                tables.list(caller.get(), schema, paging.afterKey()),
                entry -> entry.table().name().key(),
                entry -> noColumns || noProperties
                        ? TableInfo.of(entry, noColumns, noProperties)
                        : ListedTables.of(entry));
    }

    @GET
    @Path("/{full_name}")
    public TableInfo get(@PathParam("full_name") String fullName) {
        TableName name = FullNames.table(fullName);
        ScopedTable loaded = tables.load(caller.get(), name);
        return replies.keep(new ReadTable(name), loaded.scope(), TableInfo.of(loaded));
    }

    @GET
    @Path("/{full_name}/exists")
    public Map<String, Boolean> exists(@PathParam("full_name") String fullName) {
        return Map.of("table_exists", tables.exists(caller.get(), FullNames.table(fullName)));
    }

    /** All else about a table is changed by a commit. */
    @PATCH
    @Path("/{full_name}")
    public Warned<NewOwner> update(@PathParam("full_name") String fullName, JsonValue request) {
        Grantee owner = request.get("owner").parsed(Grantee::new);
        grants.change(
                caller.get(), new ChangeGrants(FullNames.table(fullName), Securable.Kind.TABLE, List.of(), owner));
        return new Warned<>(new NewOwner(owner.name()), warnings.aboutOne(owner.name()));
    }

    @DELETE
    @Path("/{full_name}")
    public Map<String, String> delete(@PathParam("full_name") String fullName) {
        tables.drop(caller.get(), FullNames.table(fullName));
        return Map.of();
    }
}
