package com.example.sluice;

import dev.sluice.catalog.TableEvent;
import dev.sluice.catalog.TableObserver;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Task;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.util.List;

/** An observer that refuses new table names unless they are in snake case. Its priority puts it before the hooks. */
@Singleton
@Priority(1000)
class SnakeCaseNames implements TableObserver {
    @Override
    public List<Task> beforeStoring(TableEvent event) {
        boolean isNewName = event.kind() == TableEvent.Kind.CREATE || event.kind() == TableEvent.Kind.RENAME;
        if (isNewName && !event.table().name().text().matches("[a-z][a-z0-9_]*")) {
            throw CatalogException.invalid("Table names must be in snake case, such as daily_orders.");
        }
        return List.of();
    }
}
