package dev.sluice.catalog;

import dev.sluice.model.Task;
import java.util.List;

/**
 * The port for whatever must see a table's changes. Every CDI bean of this type is called, in {@link ObserverOrder}, with no
 * lock or connection held, and again if the change loses a race and is retried.
 */
public interface TableObserver {
    /** Returns the work to store with the change, or throws a {@link CatalogException} to refuse it. */
    List<Task> beforeStoring(TableEvent event);
}
