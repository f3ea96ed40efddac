package dev.sluice.postgres;

import dev.sluice.catalog.upgrade.Upgrades;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.flywaydb.core.api.callback.Callback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/** Declares the upgrade finished if this server has created the database, since no older one can be running on it. */
final class NewDatabase implements Callback {
    private boolean created;

    @Override
    public boolean supports(Event event, Context context) {
        // Flyway opens a connection for the last event if any callback wants it.
        return event == Event.AFTER_EACH_MIGRATE || (event == Event.AFTER_MIGRATE && created);
    }

    @Override
    public boolean canHandleInTransaction(Event event, Context context) {
        return true;
    }

    @Override
    public void handle(Event event, Context context) {
        if (event == Event.AFTER_EACH_MIGRATE) {
            created |= context.getMigrationInfo().getVersion().getVersion().equals("1");
        } else {
            declareFinished(context);
        }
    }

    @Override
    public String getCallbackName() {
        return "new-database";
    }

    private static void declareFinished(Context context) {
        try (PreparedStatement update =
                context.getConnection().prepareStatement("update upgrade set finished_level = ?")) {
            update.setInt(1, Upgrades.LEVEL);
            update.execute();
        } catch (SQLException e) {
            throw new IllegalStateException("The new database could not be marked as upgraded", e);
        }
    }
}
