package io.unitycatalog.spark;

import io.delta.storage.commit.uccommitcoordinator.UCConfigUtils;
import io.unitycatalog.client.ApiClient;
import io.unitycatalog.client.ApiClientBuilder;
import io.unitycatalog.client.ApiException;
import io.unitycatalog.client.api.SchemasApi;
import io.unitycatalog.client.api.TablesApi;
import io.unitycatalog.client.auth.TokenProvider;
import io.unitycatalog.client.model.CreateSchema;
import io.unitycatalog.client.model.CreateTable;
import io.unitycatalog.client.model.DataSourceFormat;
import io.unitycatalog.client.model.TableType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Schemas, listing, DROP and external CREATE, with the requests that the real connector sends for them. */
final class ClassicCatalog implements TableCatalog, SupportsNamespaces {
    private static final int UNPAGED = 0;

    private String catalog;
    private SchemasApi schemas;
    private TablesApi tables;

    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {
        ApiClient client = ApiClientBuilder.create()
                .uri(options.get("uri"))
                .tokenProvider(TokenProvider.create(UCConfigUtils.extractAuthConfig(options.asCaseSensitiveMap())))
                .build();
        catalog = name;
        schemas = new SchemasApi(client);
        tables = new TablesApi(client);
    }

    @Override
    public String name() {
        return catalog;
    }

    @Override
    public String[][] listNamespaces() {
        return call(() -> schemas.listSchemas(catalog, UNPAGED, null)).getSchemas().stream()
                .map(schema -> new String[] {schema.getName()})
                .toArray(String[][]::new);
    }

    @Override
    public String[][] listNamespaces(String[] parent) {
        return parent.length == 0 ? listNamespaces() : new String[0][];
    }

    @Override
    public Map<String, String> loadNamespaceMetadata(String[] namespace) throws NoSuchNamespaceException {
        return find(() -> schemas.getSchema(fullName(namespace)))
                .orElseThrow(() -> new NoSuchNamespaceException(namespace))
                .getProperties();
    }

    @Override
    public void createNamespace(String[] namespace, Map<String, String> properties) {
        call(() -> schemas.createSchema(
                new CreateSchema().catalogName(catalog).name(namespace[0]).properties(properties)));
    }

    @Override
    public boolean dropNamespace(String[] namespace, boolean cascade) {
        call(() -> schemas.deleteSchema(fullName(namespace), cascade));
        return true;
    }

    @Override
    public Identifier[] listTables(String[] namespace) {
        return call(() -> tables.listTables(catalog, namespace[0], UNPAGED, null)).getTables().stream()
                .map(table -> Identifier.of(namespace, table.getName()))
                .toArray(Identifier[]::new);
    }

    @Override
    public boolean tableExists(Identifier table) {
        return find(() -> tables.getTable(fullName(table), true, true)).isPresent();
    }

    /** Returns nothing: Delta ignores the result and loads the table through Delta v1. */
    @Override
    @SuppressWarnings("deprecation") // This is the overload that Delta calls.
    public Table createTable(
            Identifier table, Column[] columns, Transform[] partitions, Map<String, String> properties) {
        call(() -> tables.createTable(new CreateTable()
                .catalogName(catalog)
                .schemaName(table.namespace()[0])
                .name(table.name())
                .tableType(TableType.EXTERNAL)
                .dataSourceFormat(DataSourceFormat.DELTA)
                .storageLocation(properties.get(TableCatalog.PROP_LOCATION))
                .comment(properties.get(TableCatalog.PROP_COMMENT))
                .columns(List.of())
                .properties(Map.of())));
        return null;
    }

    @Override
    public boolean dropTable(Identifier table) {
        call(() -> tables.deleteTable(fullName(table)));
        return true;
    }

    @Override
    public Table loadTable(Identifier table) throws NoSuchTableException {
        if (!tableExists(table)) {
            throw new NoSuchTableException(table);
        }
        throw needsRealConnector("Loading a table through the classic API");
    }

    @Override
    public Table alterTable(Identifier table, TableChange... changes) {
        throw needsRealConnector("Altering a table through the classic API");
    }

    @Override
    public void renameTable(Identifier from, Identifier to) {
        throw needsRealConnector("Renaming a table");
    }

    @Override
    public void alterNamespace(String[] namespace, NamespaceChange... changes) {
        throw needsRealConnector("Altering a schema");
    }

    private String fullName(String[] namespace) {
        return catalog + "." + String.join(".", namespace);
    }

    private String fullName(Identifier table) {
        return fullName(table.namespace()) + "." + table.name();
    }

    private static UnsupportedOperationException needsRealConnector(String operation) {
        return new UnsupportedOperationException(operation + " is beyond the stand-in connector");
    }

    private static <T> T call(Request<T> request) {
        try {
            return request.send();
        } catch (ApiException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    private static <T> Optional<T> find(Request<T> request) {
        try {
            return Optional.of(request.send());
        } catch (ApiException e) {
            if (e.getCode() == 404) {
                return Optional.empty();
            }
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    private interface Request<T> {
        T send() throws ApiException;
    }
}
