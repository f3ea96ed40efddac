package dev.sluice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spark.support.KernelTable;
import dev.sluice.spark.support.Server;
import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.unitycatalog.UCCatalogManagedClient;
import io.delta.kernel.unitycatalog.UCTableIdentifier;
import io.delta.kernel.utils.CloseableIterable;
import io.delta.storage.commit.uccommitcoordinator.UCTokenBasedRestClient;
import io.unitycatalog.client.ApiClient;
import io.unitycatalog.client.ApiClientBuilder;
import io.unitycatalog.client.ApiException;
import io.unitycatalog.client.api.CatalogsApi;
import io.unitycatalog.client.api.MetastoresApi;
import io.unitycatalog.client.api.SchemasApi;
import io.unitycatalog.client.api.TablesApi;
import io.unitycatalog.client.api.TemporaryCredentialsApi;
import io.unitycatalog.client.auth.TokenProvider;
import io.unitycatalog.client.model.CatalogInfo;
import io.unitycatalog.client.model.ColumnInfo;
import io.unitycatalog.client.model.ColumnTypeName;
import io.unitycatalog.client.model.CreateCatalog;
import io.unitycatalog.client.model.CreateSchema;
import io.unitycatalog.client.model.CreateStagingTable;
import io.unitycatalog.client.model.CreateTable;
import io.unitycatalog.client.model.DataSourceFormat;
import io.unitycatalog.client.model.GenerateTemporaryTableCredential;
import io.unitycatalog.client.model.SchemaInfo;
import io.unitycatalog.client.model.StagingTableInfo;
import io.unitycatalog.client.model.TableInfo;
import io.unitycatalog.client.model.TableOperation;
import io.unitycatalog.client.model.TableType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The official Java client, and Delta's classic commit client, which Spark used before Delta v1. */
class ClassicClientsTest {
    private final Server server = Server.shared();
    private final TokenProvider token = TokenProvider.create(Map.of("type", "static", "token", "none"));
    private final ApiClient client =
            ApiClientBuilder.create().uri(server.url()).tokenProvider(token).build();
    private final TablesApi tables = new TablesApi(client);

    @Test
    void theJavaClientCreatesGetsListsAndDeletes(@TempDir Path folder) throws ApiException {
        CatalogInfo catalog = new CatalogsApi(client).createCatalog(new CreateCatalog().name("official"));
        SchemaInfo schema = new SchemasApi(client)
                .createSchema(new CreateSchema().catalogName("official").name("sales"));
        CreateTable request = new CreateTable()
                .catalogName("official")
                .schemaName("sales")
                .name("orders")
                .tableType(TableType.EXTERNAL)
                .dataSourceFormat(DataSourceFormat.DELTA)
                .storageLocation(folder.toString())
                .columns(List.of(new ColumnInfo()
                        .name("id")
                        .position(0)
                        .typeName(ColumnTypeName.LONG)
                        .typeText("bigint")
                        .typeJson("\"long\"")));
        TableInfo table = tables.createTable(request);

        assertThat(new CatalogsApi(client).listCatalogs(null, null).getCatalogs())
                .contains(catalog);
        assertThat(new SchemasApi(client).listSchemas("official", null, null).getSchemas())
                .containsExactly(schema);
        assertThat(tables.listTables("official", "sales", null, null).getTables())
                .containsExactly(table);
        assertThat(tables.getTable("official.sales.orders", true, true).getColumns())
                .map(ColumnInfo::getTypeName)
                .containsExactly(ColumnTypeName.LONG);
        assertThat(new MetastoresApi(client).summary().getMetastoreId()).isNotBlank();
        assertThat(new TemporaryCredentialsApi(client)
                        .generateTemporaryTableCredentials(new GenerateTemporaryTableCredential()
                                .tableId(table.getTableId())
                                .operation(TableOperation.READ))
                        .getExpirationTime())
                .isGreaterThan(System.currentTimeMillis());
        assertThatThrownBy(() -> tables.createTable(request))
                .isInstanceOfSatisfying(
                        ApiException.class, e -> assertThat(e.getCode()).isEqualTo(409));

        tables.deleteTable("official.sales.orders");
        assertThat(tables.listTables("official", "sales", null, null).getTables())
                .isEmpty();
    }

    @Test
    void aSchemaChangeThroughTheClassicCommitClientShowsInBothDialects() throws Exception {
        server.api().createSchema("unity", "classic");
        StagingTableInfo staged = tables.createStagingTable(new CreateStagingTable()
                .catalogName("unity")
                .schemaName("classic")
                .name("orders"));
        var catalog = new UCCatalogManagedClient(new UCTokenBasedRestClient(server.url(), token, Map.of()));
        var name = new UCTableIdentifier("unity", "classic", "orders");
        Engine engine = DefaultEngine.create(new Configuration());
        catalog.buildCreateTableTransaction(
                        staged.getId(),
                        staged.getStagingLocation(),
                        new StructType().add("id", IntegerType.INTEGER),
                        "sluice-it",
                        name)
                .withTableProperties(Map.of(
                        "delta.checkpointPolicy",
                        "v2",
                        "delta.enableDeletionVectors",
                        "true",
                        "delta.columnMapping.mode",
                        "name"))
                .build(engine)
                .commit(engine, CloseableIterable.emptyIterable());

        Snapshot created = catalog.loadSnapshot(
                engine, staged.getId(), staged.getStagingLocation(), name, Optional.empty(), Optional.empty());
        created.buildUpdateTableTransaction("sluice-it", Operation.MANUAL_UPDATE)
                .withUpdatedSchema(created.getSchema().add("total", new DecimalType(10, 2)))
                .build(engine)
                .commit(engine, CloseableIterable.emptyIterable());

        assertThat(tables.getTable("unity.classic.orders", true, true).getColumns())
                .map(ColumnInfo::getTypeText)
                .containsExactly("int", "decimal(10,2)");
        assertThat(server.api()
                        .loadTable("unity.classic.orders")
                        .at("/metadata/columns/fields/1/name")
                        .asText())
                .isEqualTo("total");
        assertThat(KernelTable.open(server.api(), "unity.classic.orders")
                        .latest()
                        .getSchema()
                        .fieldNames())
                .containsExactly("id", "total");
    }
}
