-- Clients that know several servers tell them apart by this id, so no two databases may share it.
create table metastore_identity (
    only_row boolean primary key default true check (only_row),
    id       uuid not null
);
insert into metastore_identity (id) values (gen_random_uuid());

-- The last look at each external Delta table's log, and when the next is due.
create table log_readings (
    table_id    uuid primary key references tables on delete cascade,
    read_at     bigint not null,
    version     bigint,
    fingerprint text,
    problem     text,
    due_at      timestamptz not null
);
create index log_readings_due on log_readings (due_at);
