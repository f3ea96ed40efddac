-- Moves with every change to a catalog's hook files, and is read by the statement that resolves a table, so that
-- replicas know when their parsed copy is stale. 0 means that the catalog has never had one.
alter table namespaces add column hooks_revision bigint not null default 0;

create table hook_files (
    catalog_id uuid not null references namespaces on delete cascade,
    kind       text not null,
    name       text collate "C" not null,
    source     text not null,
    author     text not null,
    updated_at bigint not null,
    revision   bigint not null,
    primary key (catalog_id, kind, name)
);

-- No foreign key: the post hooks of a forced drop run after their catalog has gone. Rows are pruned by age.
create table hook_runs (
    id          uuid primary key,
    position    bigint generated always as identity,
    catalog_id  uuid not null,
    action      text not null,
    event_type  text not null,
    schema_key  text not null,
    table_key   text not null,
    version     bigint not null,
    status      text not null,
    started_at  bigint not null,
    -- The run as listings show it, and the whole run if there is more: output, and the event for a rerun.
    summary     text not null,
    detail      text
);
create index hook_runs_recent on hook_runs (catalog_id, position);
create index hook_runs_age on hook_runs (started_at);
create index hook_runs_running on hook_runs (started_at) where status = 'RUNNING';
