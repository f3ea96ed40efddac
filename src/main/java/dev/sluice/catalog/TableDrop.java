package dev.sluice.catalog;

import dev.sluice.model.Stamp;
import dev.sluice.model.Task;
import java.util.List;
import java.util.UUID;

/** The drop of one table, from the revision at which it was checked. */
public record TableDrop(UUID tableId, long revision, String fullName, Stamp stamp, List<Task> tasks) {}
