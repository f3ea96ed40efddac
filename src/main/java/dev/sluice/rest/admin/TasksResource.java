package dev.sluice.rest.admin;

import dev.sluice.http.CurrentCaller;
import dev.sluice.http.Routes;
import dev.sluice.model.CatalogException;
import dev.sluice.model.Ids;
import dev.sluice.model.Text;
import dev.sluice.rest.KebabCase;
import dev.sluice.rest.Page;
import dev.sluice.rest.Query;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskRecords;
import dev.sluice.tasks.Tasks;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Shows the task queue to administrators. Payloads stay out, since one may hold a hook's definition. */
@Path(Routes.SLUICE)
public class TasksResource {
    @KebabCase
    record Entry(
            long id,
            String kind,
            UUID tableId,
            String subscriber,
            QueuedTask.State state,
            int attempts,
            @Nullable String lastError,
            long createdTime,
            long dueTime) {
        static Entry of(QueuedTask task) {
            return new Entry(
                    task.id(),
                    task.kind(),
                    task.tableId(),
                    task.subscriber(),
                    task.state(),
                    task.attempts(),
                    task.lastError(),
                    task.createdAt().toEpochMilli(),
                    task.dueAt().toEpochMilli());
        }
    }

    private final Tasks tasks;
    private final CurrentCaller caller;

    TasksResource(Tasks tasks, CurrentCaller caller) {
        this.tasks = tasks;
        this.caller = caller;
    }

    @GET
    @Path("/tasks")
    public Response list(
            @QueryParam("state") @Nullable String state,
            @QueryParam("kind") @Nullable String kind,
            @QueryParam("table-id") @Nullable String tableId,
            @BeanParam PageParams paging) {
        if (kind != null && !Text.isStorable(kind)) {
            throw CatalogException.invalid("The query parameter kind must not hold a NUL character.");
        }
        TaskRecords.Filter filter = new TaskRecords.Filter(
                Query.optional(state)
                        .map(given -> Query.constant("state", given, QueuedTask.State.class))
                        .orElse(null),
                Query.optional(kind).orElse(null),
                Query.optional(tableId)
                        .map(given -> Ids.parse("table-id", given))
                        .orElse(null));
        Page page = paging.page();
        return page.stream(
                "tasks",
                tasks.list(caller.get(), filter, page.after(Long::parseLong).orElse(0L)),
                task -> Long.toString(task.id()),
                Entry::of);
    }

    @POST
    @Path("/tasks/{task-id}/retry")
    public void retry(@PathParam("task-id") String id) {
        tasks.retry(caller.get(), parse(id));
    }

    @DELETE
    @Path("/tasks/{task-id}")
    public void delete(@PathParam("task-id") String id) {
        tasks.deleteDead(caller.get(), parse(id));
    }

    private static long parse(String id) {
        if (!id.matches("[0-9]{1,18}")) {
            throw CatalogException.invalid("task-id must be a whole number, but is " + Text.quote(id) + ".");
        }
        return Long.parseLong(id);
    }
}
