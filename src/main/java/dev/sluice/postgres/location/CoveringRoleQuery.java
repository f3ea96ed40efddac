package dev.sluice.postgres.location;

import dev.sluice.catalog.location.CoveringRoles;
import dev.sluice.model.Location;
import dev.sluice.model.Role;
import dev.sluice.model.RoleArn;
import dev.sluice.postgres.sql.Database;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

@Singleton
record CoveringRoleQuery(Database database) implements CoveringRoles {
    private static final String COVER = """
            select l.name, k.role_arn, k.external_id
            from external_locations l left join storage_credentials k on k.id = l.credential_id
            where l.url = any (:location.lineage::text[])
            """;

    @Override
    public Optional<Cover> over(Location location) {
        return database.sql(COVER).bind("location", location).first(CoveringRoleQuery::read);
    }

    private static Cover read(ResultSet row) throws SQLException {
        String arn = row.getString("role_arn");
        return new Cover(
                row.getString("name"), arn == null ? null : new Role(new RoleArn(arn), row.getString("external_id")));
    }
}
