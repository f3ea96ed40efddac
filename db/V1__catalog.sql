-- Times are epoch milliseconds, as in the API. name_key is the name folded by the server, so
-- that matching does not depend on the database's locale.

-- The metastore (the one row without a parent), its catalogs, and their schemas.
create table namespaces (
    id           uuid primary key,
    parent_id    uuid constraint namespaces_parent references namespaces,
    name         text not null,
    name_key     text collate "C" not null,
    comment      text,
    properties   text not null,
    storage_root text collate "C",
    owner        text not null,
    created_by   text not null,
    created_at   bigint not null,
    updated_by   text not null,
    updated_at   bigint not null,
    constraint namespaces_name unique (parent_id, name_key)
);
create index namespaces_storage_root on namespaces (storage_root) where storage_root is not null;

insert into namespaces (id, name, name_key, properties, owner, created_by, created_at, updated_by, updated_at)
select '00000000-0000-0000-0000-000000000000', 'metastore', 'metastore', '{}', 'admin', 'admin', at, 'admin', at
from (select (extract(epoch from now()) * 1000)::bigint as at) now;

-- Staged, active and dropped tables share this table, so one index keeps all their locations apart.
-- A commit changes no indexed column, and the free space keeps its new row version on the same page.
create table tables (
    id                 uuid primary key,
    schema_id          uuid constraint tables_schema references namespaces on delete set null,
    status             text not null,
    name               text not null,
    name_key           text collate "C",
    owner              text not null,
    type               text not null,
    format             text,
    location           text collate "C" constraint tables_location unique,
    contract           text,
    columns            text not null,
    details            text not null,
    revision           bigint not null,
    metadata_counter   bigint not null,
    latest_version     bigint not null,
    latest_timestamp   bigint not null,
    published_version  bigint not null,
    metadata_version   bigint,
    metadata_timestamp bigint,
    high_water_mark    bigint,
    uniform            text,
    created_by         text not null,
    created_at         bigint not null,
    updated_by         text not null,
    updated_at         bigint not null,
    -- The full name that a dropped table had. Its schema may be gone.
    dropped_name       text,
    constraint tables_name unique (schema_id, name_key),
    constraint tables_named check ((status = 'ACTIVE') = (name_key is not null)),
    -- Deleting a schema clears schema_id, which this refuses while the schema has an active table.
    constraint tables_parented check (status <> 'ACTIVE' or schema_id is not null)
) with (fillfactor = 50);

-- Append-only: publishing moves tables.published_version and deletes nothing here. A row is inserted
-- only by the statement that updates its table, so a foreign key would add a check and no safety.
create table commits (
    table_id                    uuid not null,
    version                     bigint not null,
    commit_timestamp            bigint not null,
    file_name                   text not null,
    file_size                   bigint not null,
    file_modification_timestamp bigint not null,
    ratified_at                 bigint not null,
    primary key (table_id, version)
);

-- Tasks outlive their table: a drop has consequences too.
create table tasks (
    id          bigint generated always as identity primary key,
    table_id    uuid not null,
    kind        text not null,
    subscriber  text not null,
    payload     text not null,
    -- True until a coalescing task is first leased: while it is, like tasks fold into it.
    absorbing   boolean not null,
    dead        boolean not null default false,
    attempts    integer not null default 0,
    last_error  text,
    lease       uuid,
    -- When the task may next be leased: after its delay, its backoff, or its holder's lease.
    due_at      timestamptz not null,
    created_at  timestamptz not null default now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create unique index tasks_absorbing on tasks (table_id, kind, subscriber) where absorbing;
create index tasks_line on tasks (table_id, kind, subscriber, id) where not dead;
create index tasks_due on tasks (kind, due_at) where not dead;

create table metrics_reports (
    id          bigint generated always as identity primary key,
    table_id    uuid not null constraint metrics_reports_table references tables on delete cascade,
    received_at bigint not null,
    report      text not null
);
create index metrics_reports_recent on metrics_reports (table_id, id);
