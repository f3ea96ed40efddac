-- Retention goes by this clock, so that a replica whose own is wrong deletes nothing early.
create function now_millis() returns bigint language sql stable as $$
    select floor(extract(epoch from now()) * 1000)::bigint
$$;

-- When the row was inserted. A staging table's retention counts from here, since created_at is a replica's time.
alter table tables add column inserted_at bigint not null default now_millis();
update tables set inserted_at = created_at where status = 'STAGED';

-- Managed tables that were created or restored, and whose folder does not show that yet.
create table pending_marks (
    table_id uuid primary key references tables on delete cascade,
    revision bigint not null,
    since    timestamptz not null default now()
);

-- A trigger also covers what a server of an earlier release does.
create function follow_status() returns trigger language plpgsql as $$
begin
    if new.status = 'DROPPED' then
        update tables set dropped_at = now_millis() where id = new.id;
    elsif new.status = 'ACTIVE' then
        insert into pending_marks (table_id, revision) values (new.id, new.revision)
        on conflict (table_id) do update set revision = excluded.revision;
    end if;
    return null;
end $$;
create trigger follow_status after update of status on tables
    for each row when (old.status <> new.status) execute function follow_status();
