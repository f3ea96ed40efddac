-- No foreign key: a row must outlive its table's purge until the export's own files are gone.
create table exports (
    id               uuid primary key,
    table_id         uuid not null,
    name             text not null,
    name_key         text collate "C" not null,
    format           text not null,
    location         text collate "C" not null unique,
    beside           boolean not null,
    pinned_version   bigint,
    created_by       text not null,
    created_at       bigint not null,
    removing         boolean not null default false,
    -- Advanced by every change below, so that a worker that has been replaced cannot move the cursor.
    revision         bigint not null default 0,
    first_version    bigint not null,
    exported_version bigint,
    files_done       bigint not null default 0,
    reader_features  text[] not null default '{}',
    memo             text,
    error            text,
    stopped          boolean not null default false,
    failures         integer not null default 0,
    unique (table_id, name_key)
) with (fillfactor = 50);
