package io.unitycatalog.spark;

import org.apache.spark.sql.delta.catalog.DeltaCatalog;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Delta's own catalog, with the classic API behind it for what Delta v1 does not cover. */
public final class UCSingleCatalog extends DeltaCatalog {
    @Override
    public void initialize(String name, CaseInsensitiveStringMap options) {
        var classic = new ClassicCatalog();
        classic.initialize(name, options);
        setDelegateCatalog(classic);
        super.initialize(name, options);
    }
}
