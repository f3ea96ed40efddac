package dev.sluice.launch;

import dev.sluice.access.Caller;
import dev.sluice.access.Target.SchemaName;
import dev.sluice.log.write.NewTables;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Columns;
import dev.sluice.model.ErrorKind;
import dev.sluice.model.Name;
import dev.sluice.model.TableMetadata;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import org.jboss.logging.Logger;

/** Puts a small managed table in a new default schema, so that a newcomer's first SELECT returns rows. */
@Singleton
record SampleTable(NewTables tables) {
    private static final Logger LOG = Logger.getLogger(SampleTable.class);
    private static final Name NAME = new Name("sample");
    private static final Columns COLUMNS = new Columns("""
            {"type":"struct","fields":[\
            {"name":"id","type":"integer","nullable":true,"metadata":{}},\
            {"name":"river","type":"string","nullable":true,"metadata":{}},\
            {"name":"continent","type":"string","nullable":true,"metadata":{}}]}""");
    private static final String ROWS = """
            {"id":1,"river":"Nile","continent":"Africa"}
            {"id":2,"river":"Amazon","continent":"South America"}
            {"id":3,"river":"Yangtze","continent":"Asia"}
            {"id":4,"river":"Mississippi","continent":"North America"}
            {"id":5,"river":"Danube","continent":"Europe"}
            """;

    void writeTo(SchemaName schema) {
        try {
            TableMetadata table = new TableMetadata(COLUMNS, List.of(), null, Map.of(), null, Map.of(), Map.of());
            tables.create(Caller.ANONYMOUS, schema, NAME, table, ROWS.lines().toList());
        } catch (RuntimeException | LinkageError e) {
            if (!(e instanceof CatalogException refusal && refusal.kind() == ErrorKind.TABLE_EXISTS)) {
                LOG.warnf(
                        e instanceof CatalogException ? null : e,
                        "The sample table could not be written: %s",
                        e.getMessage());
            }
        }
    }
}
