-- True while the table's published log holds commits that this database does not know. Only a recovery clears it.
alter table tables add column storage_ahead boolean not null default false;

create index tables_storage_ahead on tables (id) where storage_ahead;

-- The refusal is the database's own, so it costs a commit no statement and also stops a server of an older release.
-- A rename, a drop and a restore still pass: an administrator may need them to put names right.
create function refuse_write_while_ahead() returns trigger language plpgsql as $$
begin
    if (new.latest_version, new.published_version, new.columns, new.details, new.high_water_mark) is distinct from
       (old.latest_version, old.published_version, old.columns, old.details, old.high_water_mark) then
        raise check_violation using
            constraint = 'tables_not_ahead',
            message = format('The storage of table %s is ahead of this database', old.id),
            hint = 'POST /api/sluice/v1/recover';
    end if;
    return null;
end $$;

create trigger refuse_write_while_ahead after update on tables
    for each row when (old.storage_ahead and new.storage_ahead) execute function refuse_write_while_ahead();
