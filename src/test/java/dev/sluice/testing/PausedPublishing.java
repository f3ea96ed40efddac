package dev.sluice.testing;

/**
 * Stops the server from publishing one table in the background, so that a test can list unpublished commits however
 * slowly it runs. A table's publishing tasks run in order, so one that is not due for a day holds back the rest.
 */
public record PausedPublishing(String tableId) {
    /** Call it while the table has no publishing task, such as before its first commit. */
    public static PausedPublishing of(TestTable table) {
        PausedPublishing pause = new PausedPublishing(table.id());
        Backup.execute("""
                insert into tasks (table_id, kind, subscriber, payload, absorbing, due_at)
                values (?::uuid, 'publish', '', 'pause', false, now() + interval '1 day')""", pause.tableId());
        return pause;
    }

    public void resume() {
        Backup.execute("delete from tasks where table_id = ?::uuid and payload = 'pause'", tableId);
    }
}
