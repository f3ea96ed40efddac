package dev.sluice.postgres.location;

import dev.sluice.catalog.location.CoveringIdentities;
import dev.sluice.model.Location;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

@Singleton
record CoveringIdentityQuery(Database database) implements CoveringIdentities {
    private static final String COVER = """
            select l.name, k.role_arn, k.identity_type, k.identity_fields, k.external_id
            from external_locations l left join storage_credentials k on k.id = l.credential_id
            where l.url = any (:location.lineage::text[])
            """;

    @Override
    public Optional<Cover> over(Location location) {
        return database.sql(COVER).bind("location", location).first(CoveringIdentityQuery::read);
    }

    private static Cover read(ResultSet row) throws SQLException {
        IdentityColumns identity = new IdentityColumns(
                row.getString("role_arn"),
                row.getString("identity_type"),
                row.getString("identity_fields"),
                row.getString("external_id"));
        return new Cover(row.getString("name"), identity.toIdentity().orElse(null));
    }
}
