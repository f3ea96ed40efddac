package dev.sluice.catalog;

import dev.sluice.model.Stamp;
import dev.sluice.model.Task;
import java.util.List;
import java.util.UUID;

/** The drop of one table, which applies only if the table is still at this revision. */
public record TableDrop(UUID tableId, long revision, String fullName, Stamp stamp, List<Task> tasks) {}
