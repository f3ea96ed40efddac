package dev.sluice.console.admin;

import dev.sluice.access.Target;
import dev.sluice.access.UpkeepAction;
import dev.sluice.console.form.Dialog;
import dev.sluice.console.page.Links;
import dev.sluice.console.page.Page;
import dev.sluice.console.page.Pages;
import dev.sluice.console.page.Place;
import dev.sluice.tasks.QueuedTask;
import dev.sluice.tasks.TaskRecords;
import dev.sluice.tasks.Tasks;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import java.util.Iterator;
import java.util.List;

@Path(Links.TASKS)
public class TaskPages {
    private final Pages pages;
    private final Tasks tasks;

    TaskPages(Pages pages, Tasks tasks) {
        this.pages = pages;
        this.tasks = tasks;
    }

    @GET
    public Response list() {
        QueuedTask.State state = pages.query("state", QueuedTask.State::valueOf).orElse(null);
        Iterator<QueuedTask> found = tasks.list(
                pages.caller(),
                new TaskRecords.Filter(state, null, null),
                pages.query(Page.AFTER, Long::parseLong).orElse(0L));
        return pages.page(place(), "admin/tasks")
                .with("state", state)
                .with("states", List.of(QueuedTask.State.values()))
                .listing(found, Page.ROWS, QueuedTask::id, task -> task)
                .send();
    }

    @Path("/{id:[0-9]{1,18}}/retry")
    public Dialog retry(@PathParam("id") long id) {
        return new Dialog(pages, place(), "/change", "Retry task " + id + "?")
                .says("A worker will try it again now.")
                .on("Retry", form -> {
                    tasks.retry(pages.caller(), id);
                    return pages.done(Links.TASKS, "The task is queued.");
                });
    }

    @Path("/{id:[0-9]{1,18}}/delete")
    public Dialog delete(@PathParam("id") long id) {
        return new Dialog(pages, place(), "/change", "Delete task " + id + "?")
                .says("Its work, such as a hook's call, will never be done.")
                .destructive()
                .on("Delete task", form -> {
                    tasks.deleteDead(pages.caller(), id);
                    return pages.done(Links.TASKS, "Deleted the task.");
                });
    }

    private Place place() {
        return pages.place("Tasks", Links.TASKS)
                .offer("/change", new UpkeepAction.ChangeTask(new Target.Metastore(), 0))
                .build();
    }
}
