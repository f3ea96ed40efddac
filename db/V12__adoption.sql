-- The level that every server on this database is known to have reached. An administrator raises it after an upgrade, and
-- the server that creates a database does so at once.
create table upgrade (
    only_row       boolean primary key default true check (only_row),
    finished_level integer not null
);
insert into upgrade (finished_level) values (1);

-- Set while the table is being adopted or released. The handover itself is a task, and this flag spares every other table's
-- commits the look for one. An administrator who deletes a dead task thereby opens its table again.
alter table tables add column in_handover boolean not null default false;

create function refuse_change_in_handover() returns trigger language plpgsql as $$
begin
    if exists (select from tasks where table_id = old.id and kind = 'handover') then
        raise check_violation using
            constraint = 'tables_not_in_handover',
            message = format('Table %s is being adopted or released', old.id);
    end if;
    return coalesce(new, old);
end $$;

create trigger refuse_update_in_handover before update of revision on tables
    for each row when (old.in_handover and new.in_handover) execute function refuse_change_in_handover();
create trigger refuse_delete_in_handover before delete on tables
    for each row when (old.in_handover) execute function refuse_change_in_handover();
